package plain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/text"
)

func showBeach(position game.State, cast game.Cast, _ bool) []string {
	state := position.(beach.State)
	over := state.Winners().Over()
	var lines []string
	if !over {
		now, next := state.Sand()
		tide := text.Count(state.RoundsLeft(), "round")
		lines = append(lines,
			fmt.Sprintf("== Round %d ==", state.Turn()+1),
			fmt.Sprintf("The sand is %s, and next round %s. The tide comes in %s.", now, next, tide))
	}
	for seat, builder := range state.Builders() {
		line := cast.Subject(game.Seat(seat)) + ": " + text.Feet(builder.Height)
		if state.TurretsToWin() > 0 {
			line += fmt.Sprintf(" (%d safe), %s", builder.Safe, text.Count(builder.Turrets, "turret"))
		}
		lines = append(lines, fmt.Sprintf("%s, %d water", line, builder.Water))
	}
	if over {
		lines = append(lines, state.Why(cast))
	}
	return lines
}

// askAction lists the actions without being asked, as they differ from round to round.
func askAction(turn Turn) (game.Move, error) {
	state := turn.State.(beach.State)
	var list []string
	for i, option := range state.Options(turn.Mover, turn.Cast) {
		list = append(list, fmt.Sprintf("[%d] %s (%s)", i+1, option.Action, describeAction(option)))
		if ways := state.Ways(turn.Mover, option.Action, turn.Cast); len(ways) > 1 {
			list[i] += "\n    or " + describeWays(ways[:len(ways)-1])
		}
	}
	turn.Say(list...)
	turn.Say(state.Notices(turn.Mover, turn.Cast)...)
	return turn.askFromList("action", list, func(typed string) (game.Move, error) {
		move, err := state.ReadAction(turn.Mover, typed)
		if err != nil {
			return "", err
		}
		// Trying the move here gives a refusal its reason without listing the actions again.
		_, err = state.Apply(turn.Mover, move)
		return move, err
	})
}

func describeAction(option beach.Option) string {
	if !option.Open {
		return "not now: " + option.Note
	}
	var parts []string
	if option.High > 0 {
		parts = append(parts, fmt.Sprintf("%d to %s", option.Low, text.Feet(option.High)))
	}
	if option.CutHigh > 0 {
		parts = append(parts, fmt.Sprintf("takes %d to %s", option.CutLow, text.Feet(option.CutHigh)))
	}
	if option.Water != 0 {
		parts = append(parts, fmt.Sprintf("%+d water", option.Water))
	}
	if option.Short > 0 && !strings.HasPrefix(option.Note, "halved") {
		parts = append(parts, fmt.Sprintf("%d water short", option.Short))
	}
	if option.Tool != 0 {
		parts = append(parts, "with the "+option.Tool.String())
	}
	if option.Note != "" {
		parts = append(parts, option.Note)
	}
	return strings.Join(parts, "; ")
}

// describeWays gives each as it can be typed, the nearest to the usual one first.
func describeWays(ways []beach.Option) string {
	var parts []string
	for _, way := range slices.Backward(ways) {
		part := fmt.Sprintf("%s (%d to %s", way.Move, way.Low, text.Feet(way.High))
		if way.Tool != 0 && way.Water != 0 {
			part += fmt.Sprintf("; %+d water", way.Water)
		}
		parts = append(parts, part+")")
	}
	return strings.Join(parts, ", ")
}

func beachExtras(setup game.Setup) []string { return catalog.BeachExtras(setup.(beach.Setup)) }
