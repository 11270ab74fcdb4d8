package plain

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/text"
)

func showCastles(position game.State, cast game.Cast, fresh bool) []string {
	state := position.(castle.State)
	midRound := state.Turn()%2 == 1
	over := state.Winners().Over()
	if midRound && !fresh {
		return nil
	}
	var lines []string
	if state.Turn() > 0 {
		lines = append(lines, castleHeights(state, cast))
	}
	if state.Turn() > 0 && !midRound && !over {
		lines = append(lines, state.Standing(cast))
	}
	if !over {
		lines = append(lines, fmt.Sprintf("== Round %d ==", state.Round()))
	}
	return lines
}

// castleHeights names the reader's castle first.
func castleHeights(state castle.State, cast game.Cast) string {
	first := max(cast.You, 0)
	second := 1 - first
	heights := state.Heights()
	return fmt.Sprintf("%s castle is %s high and %s is %d.",
		cast.Either(first, "Your", cast.Owner(first)), text.Feet(heights[first]), cast.Owner(second), heights[second])
}

func askTool(turn Turn) (game.Move, error) {
	state := turn.State.(castle.State)
	var list []string
	for i, tool := range state.Kit().Tools {
		list = append(list, fmt.Sprintf("[%d] %s (%d to %s)", i+1, tool.Name, tool.Min, text.Feet(tool.Max)))
	}
	return turn.askFromList("tool", list, state.ReadTool)
}
