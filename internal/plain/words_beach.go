package plain

import (
	"fmt"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/text"
)

func showBeach(position game.State, cast game.Cast, _ bool) []string {
	state := position.(beach.State)
	over := state.Winners().Over()
	var lines []string
	if !over {
		now, next := state.Sand()
		tide := text.Count(beach.TideRound-state.Turn(), "round")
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
	if option.Water != 0 {
		parts = append(parts, fmt.Sprintf("%+d water", option.Water))
	}
	if option.Note != "" {
		parts = append(parts, option.Note)
	}
	return strings.Join(parts, "; ")
}
