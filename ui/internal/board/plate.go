package board

import (
	"strconv"

	"github.com/recess/recess/game"
	"github.com/recess/recess/ui/internal/draw"
)

// plateRows is the height of a plate: a player's name and standing, and under those their last move.
const plateRows = 2

// plate clears a plate in a seat's colour, and returns the part of it that is for text.
func plate(a draw.Area, seat game.Seat) draw.Area {
	a.Fill(a.Theme.Raised)
	a.Edge(a.Theme.Hue(int(seat)).Paint)
	if a.W < 24 {
		return a.Part(1, 0, a.W, a.H)
	}
	return a.Part(2, 0, a.W-3, a.H)
}

func (s Scene) nameOf(t *draw.Theme, seat game.Seat, w int) draw.Span {
	return t.Hue(int(seat)).Ink.Bold().Of(draw.Shorten(s.Cast.Subject(seat), w))
}

// roll is a range of feet, and where in it the dice landed.
type roll struct{ low, high, landed int }

// at is the number that shows some hundredths of the way through the roll, which
// runs up its range and then back to where it lands.
func (r roll) at(percent int) int {
	travelled := between(0, 2*r.high-r.low-r.landed, percent)
	if travelled <= r.high-r.low {
		return r.low + travelled
	}
	return 2*r.high - r.low - travelled
}

// draw shows the range with a mark on a number, at the right of a row, if there is room for it.
func (r roll) draw(a draw.Area, hue draw.Hue, shown int) {
	const shortest, longest = 5, 32
	t := a.Theme
	low := strconv.Itoa(r.low) + " "
	high := " " + strconv.Itoa(r.high)
	length := min(a.W-len(low)-len(high), longest)
	if length < shortest || r.low == r.high {
		return
	}
	mark := (shown - r.low) * (length - 1) / (r.high - r.low)
	a.WriteRight(0, t.Muted.Of(low), hue.Ink.Times("━", mark), hue.Ink.Of("●"), t.Faint.Times("─", length-1-mark), t.Muted.Of(high))
}

// rangeBar shows a range across a row that stands for 1 to mostFeet.
func rangeBar(a draw.Area, low, high, mostFeet int, chosen bool) {
	ink := a.Theme.Faint
	if chosen {
		ink = a.Theme.Accent
	}
	from := max(low-1, 0) * a.W / mostFeet
	a.Write(from, 0, ink.Times("━", draw.Clamp(high*a.W/mostFeet-from, 1, a.W-from)))
}

// guide shows a newcomer the keys, in the middle of a row.
func guide(a draw.Area, y int, wordings ...string) {
	if words := draw.FirstFitting(a.W-2, wordings...); words != "" {
		a.WriteCentred(y, a.Theme.ChosenButton.Of(" "+words+" "))
	}
}
