package review

import "github.com/recess/recess/game"

// HintSteps counts the hints given in one position, each of which tells more than the last.
type HintSteps struct{ given int }

// Any reports whether a hint has been given.
func (h *HintSteps) Any() bool { return h.given > 0 }

// Next returns the next of a position's hints, or the last one again. While
// there are more, it says how to get them, such as by "t" or "hint again".
func (h *HintSteps) Next(hints []game.Hint, how string) game.Hint {
	h.given = min(h.given+1, len(hints))
	hint := hints[h.given-1]
	if h.given < len(hints) {
		hint.Text += " (" + how + " for more)"
	}
	return hint
}
