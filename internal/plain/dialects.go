package plain

import (
	"errors"
	"fmt"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/text"
)

// asker prompts until try accepts an answer.
type asker func(prompt string, try func(string) error) error

// dialect is how one game is shown and asked about.
type dialect struct {
	greets bool
	// standing shows a position after a turn or, if fresh, to one who has just come to it.
	standing func(state game.State, cast game.Cast, fresh bool) []string
	ask      func(asker, *console, match.Snapshot) (game.Move, error)
}

var dialects = map[game.Name]dialect{
	marbles.Name: {standing: showHeaps, ask: askTake},
	castle.Name:  {greets: true, standing: showCastles, ask: askTool},
	beach.Name:   {greets: true, standing: showBeach, ask: askAction},
}

func showHeaps(position game.State, _ game.Cast, fresh bool) (lines []string) {
	state := position.(marbles.State)
	if fresh && state.Ending() == marbles.LastWins {
		lines = append(lines, "The last marble wins.")
	}
	for i, heap := range state.Heaps() {
		lines = append(lines, fmt.Sprintf("Heap %d: %d", i+1, heap))
	}
	return lines
}

func askTake(ask asker, _ *console, snap match.Snapshot) (game.Move, error) {
	state := snap.State.(marbles.State)
	var take marbles.Take
	err := ask("Which heap?", func(typed string) (err error) {
		take.Heap, err = state.ReadHeap(typed)
		return err
	})
	if heap := take.Heap; err == nil {
		err = ask("How many marbles?", func(typed string) (err error) {
			take, err = state.ReadTake(heap, typed)
			return err
		})
	}
	return take.Move(), err
}

func showCastles(position game.State, cast game.Cast, fresh bool) (lines []string) {
	state := position.(castle.State)
	midRound, over := state.Turn()%2 == 1, state.Winners().Over()
	if midRound && !fresh {
		return nil
	}
	if first, heights := max(cast.You, 0), state.Heights(); state.Turn() > 0 {
		lines = append(lines, fmt.Sprintf("%s castle is %s high and %s is %d.",
			cast.Either(first, "Your", cast.Owner(first)), text.Feet(heights[first]), cast.Owner(1-first), heights[1-first]))
	}
	if state.Turn() > 0 && !midRound && !over {
		lines = append(lines, state.Standing(cast))
	}
	if !over {
		lines = append(lines, fmt.Sprintf("== Round %d ==", state.Round()))
	}
	return lines
}

// askListed asks for a move from a list, which 0 prints.
func askListed(ask asker, noun string, list []string, read func(string) (game.Move, error)) (move game.Move, err error) {
	err = ask(fmt.Sprintf("Which %s? (1-%d, 0 to list)", noun, len(list)), func(typed string) (err error) {
		if n, ok := text.Whole(typed); ok && n == 0 {
			return listing(list)
		}
		move, err = read(typed)
		return err
	})
	return move, err
}

// listing is an answer that is no move, but lines to print before asking again.
type listing []string

func (l listing) Error() string { return strings.Join(l, "\n") }

func (c *console) explain(refusal error) {
	if lines, ok := errors.AsType[listing](refusal); ok {
		c.say(lines...)
	} else {
		c.complain(refusal)
	}
}

func askTool(ask asker, _ *console, snap match.Snapshot) (game.Move, error) {
	state := snap.State.(castle.State)
	var list []string
	for i, tool := range state.Kit().Tools {
		list = append(list, fmt.Sprintf("[%d] %s (%d to %s)", i+1, tool.Name, tool.Min, text.Feet(tool.Max)))
	}
	return askListed(ask, "tool", list, state.ReadTool)
}

func showBeach(position game.State, cast game.Cast, _ bool) (lines []string) {
	state := position.(beach.State)
	over := state.Winners().Over()
	if now, next := state.Sand(); !over {
		lines = append(lines, fmt.Sprintf("== Round %d ==", state.Turn()+1),
			fmt.Sprintf("The sand is %s, and next round %s. The tide comes in %s.", now, next, text.Count(beach.TideRound-state.Turn(), "round")))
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

// askAction lists the actions unasked, as they differ from round to round.
func askAction(ask asker, c *console, snap match.Snapshot) (game.Move, error) {
	state := snap.State.(beach.State)
	var list []string
	for i, option := range state.Options(snap.Mover, snap.Cast) {
		list = append(list, fmt.Sprintf("[%d] %s (%s)", i+1, option.Action, describe(option)))
	}
	c.say(list...)
	c.say(state.Notices(snap.Mover, snap.Cast)...)
	return askListed(ask, "action", list, func(typed string) (game.Move, error) {
		move, err := state.ReadAction(snap.Mover, typed)
		if err == nil {
			_, err = state.Apply(snap.Mover, move) // for the reason, without listing them all again
		}
		return move, err
	})
}

func describe(option beach.Option) string {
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
