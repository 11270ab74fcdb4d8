package castle

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
)

// Describe words a move: "the shovel".
func (State) Describe(move game.Move) string { return "the " + string(move) }

// Story tells the last pick and its roll.
func (s State) Story(cast game.Cast) []string {
	if s.turn == 0 || s.rolling {
		return nil
	}
	return []string{fmt.Sprintf("%s picked the %s. It added %s.",
		cast.Subject(1-s.mover()), s.kit.Tools[s.tool].Name, text.Feet(s.added))}
}

// Standing says who is ahead.
func (s State) Standing(cast game.Cast) string {
	if s.heights[0] == s.heights[1] {
		if cast.You == game.Nobody {
			return "The castles are level."
		}
		return "You are level."
	}
	leader := s.leader()
	return cast.Either(leader, "You are", cast.Names[leader]+" is") + " winning!"
}

// Why gives the final heights.
func (s State) Why(cast game.Cast) string {
	leader := s.leader()
	top := s.heights[leader]
	other := s.heights[1-leader]
	if top == other {
		return "Both castles reached " + text.Feet(top) + "."
	}
	return fmt.Sprintf("%s built %s to %s %d.", cast.Subject(leader), text.Feet(top), cast.Owner(1-leader), other)
}

func (s State) leader() game.Seat {
	if s.heights[1] > s.heights[0] {
		return 1
	}
	return 0
}
