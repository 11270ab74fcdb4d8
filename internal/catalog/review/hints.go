package review

import "github.com/recess/recess/game"

// HintSteps counts the hints given in one position, each of which tells more than the last.
type HintSteps struct{ given int }

// Given counts the hints so far.
func (h *HintSteps) Given() int { return h.given }

// Any reports whether a hint has been given.
func (h *HintSteps) Any() bool { return h.given > 0 }

// Next returns the next of a position's hints, or the last one again.
func (h *HintSteps) Next(hints []game.Hint, how string) game.Hint {
	h.given++
	return NthHint(hints, h.given, how)
}

// NthHint returns one of a position's hints, counted from 1, or the last if there are not so many.
// While there are more, it says how to get them, such as by "t" or "hint again".
func NthHint(hints []game.Hint, n int, how string) game.Hint {
	hint := hints[min(n, len(hints))-1]
	if n < len(hints) {
		hint.Text += " (" + how + " for more)"
	}
	return hint
}

// Coaching is the coach's view of one position.
type Coaching struct {
	Ratings game.Ratings
	// Reasons says why for each move, in a game whose coach can.
	Reasons map[game.Move]string
}

// Coach rates and explains a seat's moves. It can take a while, so keep it off the screen's goroutine.
func Coach(state game.State, seat game.Seat) Coaching {
	coaching := Coaching{Ratings: game.Rate(state, seat), Reasons: map[game.Move]string{}}
	if explainer, can := state.(game.Explainer); can {
		for _, rating := range coaching.Ratings {
			coaching.Reasons[rating.Move] = explainer.Explain(rating.Move)
		}
	}
	return coaching
}
