package marbles

import (
	"fmt"

	"github.com/recess/recess/game"
)

// Describe words a move: "9 from heap 2".
func (State) Describe(move game.Move) string {
	take, _ := ParseMove(move)
	return take.String()
}

// Story tells the last move.
func (s State) Story(cast game.Cast) []string {
	if s.turn == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s took %s.", cast.Subject(1-s.mover()), s.took)}
}

// Why names who took the last marble.
func (s State) Why(cast game.Cast) string {
	return cast.Subject(1-s.mover()) + " took the last marble."
}
