package gamemap

import (
	"fmt"
	"image"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
)

// toolSymbols has one symbol for each of the most tools that a kit can have.
const toolSymbols = "123456789abcdefghijklmnopqrstu"

// Tools maps a game of Sandcastles: the seat's best tool at every two heights.
// It solves the kit, which can take a while.
func Tools(line game.Timeline, cast game.Cast, seat game.Seat) (Map, error) {
	states := positions[castle.State](line)
	kit := states[0].Kit()
	solution, err := castle.Solve(kit)
	if err != nil {
		return Map{}, err
	}
	chart := solution.Chart(seat)
	rival := 1 - seat
	m := Map{
		Size:    image.Pt(kit.Goal, kit.Goal),
		Across:  cast.Owner(seat) + " feet",
		Up:      cast.Owner(rival) + " feet",
		Regions: []Region{{"no one best tool", '.'}},
		Path:    []image.Point{{}},
		Smooth:  true,
	}
	for i, tool := range kit.Tools {
		m.Regions = append(m.Regions, Region{tool.Name, rune(toolSymbols[i])})
	}
	m.At = func(p image.Point, _ int) int {
		var heights [2]int
		heights[seat] = p.X
		heights[rival] = p.Y
		if pick := chart[heights[0]][heights[1]]; pick.Alone {
			return int(pick.Tool) + 1
		}
		return 0
	}
	m.Describe = func(p image.Point, _ int) string {
		best := "no one tool is best"
		if region := m.At(p, 0); region > 0 {
			best = "the " + m.Regions[region].Name + " is best"
		}
		return fmt.Sprintf("At %d feet to %s %d, %s.", p.X, cast.Owner(rival), p.Y, best)
	}
	for _, state := range states[1:] {
		if len(state.Moves(seat)) > 0 {
			heights := state.Heights()
			m.Path = append(m.Path, image.Pt(heights[seat], min(heights[rival], kit.Goal-1)))
		}
	}
	return m, nil
}
