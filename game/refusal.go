package game

import "fmt"

// Fault is a kind of illegal move, for use with [errors.Is].
type Fault string

func (f Fault) Error() string { return string(f) }

// The faults that all games share. Each game adds its own.
const (
	ErrOver     Fault = "game over"
	ErrTurn     Fault = "out of turn"
	ErrNotation Fault = "not a move"
	ErrRoll     Fault = "impossible roll"
)

// Because returns a [*Refusal] of this kind with a reason for the player.
func (f Fault) Because(format string, args ...any) error {
	return &Refusal{Fault: f, Reason: fmt.Sprintf(format, args...)}
}

// Refusal is the error for an illegal move.
type Refusal struct {
	Fault Fault
	// Reason is a sentence or two, ready to show.
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }

// Unwrap returns the kind of fault.
func (r *Refusal) Unwrap() error { return r.Fault }

// CheckTurn refuses any move in a finished game, and any by a seat that is not due.
func CheckTurn(winners Winners, due bool) error {
	switch {
	case winners.Over():
		return ErrOver.Because("The game is over.")
	case !due:
		return ErrTurn.Because("It is not that seat's turn.")
	}
	return nil
}
