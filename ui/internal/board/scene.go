package board

import (
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/draw"
)

// NoticeRows is the height that a board gives a notice, if the window has it.
const NoticeRows = 7

// Scene is everything that a board shows.
type Scene struct {
	// Window is the whole terminal's size, which decides how much detail to draw.
	Window draw.Size
	// LongMessage means that the message under the board has taken rows from it.
	LongMessage bool
	Place       art.Place

	Setup game.Setup
	State game.State
	// Turns are the turns that led to the state.
	Turns []game.Turn
	Cast  game.Cast
	// Seat is whose side the board is seen from.
	Seat game.Seat
	// Pointing shows the seat's cursor, and Choosing also what its move would do.
	Pointing, Choosing bool
	Typed              string
	Ratings            game.Ratings
	// Values shows what the coach knows of the position, even without ratings.
	Values bool
	// Guided shows the keys in place, for a newcomer.
	Guided bool

	// Unplayed is the part of the last turn's animation still to come, from 100 to 0.
	Unplayed int
	Party    art.Party
	// Rival is nil unless a computer player is there to be seen.
	Rival *Rival
	// Notice, if set, stands where the controls would.
	Notice draw.Picture
	// Panel, if set, replaces the board's own side panel.
	Panel draw.Picture
}

// before is the position that the animation starts from.
func (s Scene) before() game.State {
	if len(s.Turns) == 0 {
		return s.State
	}
	return s.Turns[len(s.Turns)-1].Before
}

// step is one part of a turn's animation, from and to so many hundredths of the whole.
type step struct{ from, to int }

// through is how far the animation is through a step, from 0 to 100.
func (s Scene) through(part step) int {
	return draw.Clamp((100-s.Unplayed-part.from)*100/(part.to-part.from), 0, 100)
}

// during reports whether a step has begun and is not over.
func (s Scene) during(part step) bool { return s.through(part) > 0 && s.through(part) < 100 }

// between is some hundredths of the way from one number to another. It slows near the end.
func between(from, to, percent int) int {
	left := 100 - percent
	return to + (from-to)*left*left/10000
}

func (s Scene) story() string { return strings.Join(s.State.Story(s.Cast), " ") }

// cursorAt returns the row for a table to mark, if any.
func (s Scene) cursorAt(row int) int {
	if s.Pointing {
		return row
	}
	return draw.NoCursor
}

// target makes a move clickable, if there is a cursor to put on it.
func (s Scene) target(move game.Move) draw.Target {
	if !s.Pointing {
		return draw.Target{}
	}
	return draw.MoveTarget(string(move))
}

// sideWidth is the width of a side panel, which grows with the window.
func (s Scene) sideWidth(a draw.Area) int { return 24 + max(a.W-80, 0)/4 }

// chance is a coach's figure, with a tick for the best.
func chance(t *draw.Theme, figure string, best bool, w int) draw.Span {
	if best {
		return t.Good.Of(draw.PadLeft(figure+"✓", w))
	}
	return t.Plain.Of(draw.PadLeft(figure+" ", w))
}
