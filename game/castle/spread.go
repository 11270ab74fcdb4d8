package castle

import "math"

// Spread is how far the tool's rolls usually are from its average: their standard deviation.
func (t Tool) Spread() float64 { return math.Sqrt(float64(t.outcomes()*t.outcomes()-1) / 12) }

// Rounds is the exact chance that a castle built with only this tool first reaches
// a goal in each round. The first entry is for round 1, and the last is above zero.
func (t Tool) Rounds(goal int) []float64 {
	if t.Min < 1 || t.Max < t.Min || goal < 1 {
		return nil
	}
	// short has the chance of each height that is still below the goal.
	short := make([]float64, goal)
	short[0] = 1
	below := make([]float64, goal+1) // the sum of those under each height
	var rounds []float64
	for lowest := 0; lowest < goal; lowest += t.Min {
		finishing := 0.0
		for height, chance := range short {
			below[height+1] = below[height] + chance
			finishing += chance * float64(t.RollsFrom(goal-height))
		}
		rounds = append(rounds, finishing/float64(t.outcomes()))
		for height := range short {
			short[height] = (below[max(height-t.Min+1, 0)] - below[max(height-t.Max, 0)]) / float64(t.outcomes())
		}
	}
	return rounds
}
