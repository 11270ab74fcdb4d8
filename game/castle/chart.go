package castle

import "github.com/recess/recess/game"

// Pick is perfect play's choice at one pair of heights.
type Pick struct {
	// Tool is an index into the kit: the earliest of the best.
	Tool int8
	// Alone is false when another tool is as good.
	Alone bool
}

// Chart returns the seat's best tool at every position, indexed by the height
// of the first castle and then of the second.
func (s *Solution) Chart(seat game.Seat) [][]Pick {
	goal := s.kit.Goal
	reach := s.kit.reach()
	chart := make([][]Pick, len(s.toMove[seat]))
	for first := range chart {
		chart[first] = make([]Pick, goal)
	}
	sums := make([]float64, reach+1) // from each of the mover's heights upward
	if seat == 0 {
		for second := range goal {
			for first := reach - 1; first >= 0; first-- {
				sums[first] = sums[first+1] + s.toMove[1][first][second]
			}
			for first := range chart {
				chart[first][second] = s.kit.pick(sums[first:], s.toMove[0][first][second])
			}
		}
		return chart
	}
	for first := range chart {
		for second := reach - 1; second >= 0; second-- {
			sums[second] = sums[second+1] + 1 - s.afterRound(first, second)
		}
		for second := range goal {
			chart[first][second] = s.kit.pick(sums[second:], 1-s.toMove[1][first][second])
		}
	}
	return chart
}

// pick finds the tools that reach the best score.
func (k Kit) pick(sums []float64, best float64) Pick {
	var pick Pick
	found := false
	for i, tool := range k.Tools {
		if sums[tool.Min]-sums[tool.Max+1] < (best-game.Tolerance)*float64(tool.outcomes()) {
			continue
		}
		if found {
			return Pick{Tool: pick.Tool}
		}
		pick = Pick{Tool: int8(i), Alone: true}
		found = true
	}
	return pick
}
