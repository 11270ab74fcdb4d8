// Package board draws each game. A board sees a position and keeps a cursor.
// It never decides what is legal, and it cannot reach the player's account.
package board

import (
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/ui/internal/draw"
)

// Boards has a line for each game.
var Boards = map[game.Name]func() Board{
	marbles.Name: func() Board { return &heapBoard{} },
	castle.Name:  func() Board { return &castleBoard{} },
	beach.Name:   func() Board { return &beachBoard{} },
}

// New returns a board for a game, with its cursor at the start.
func New(name game.Name) Board { return Boards[name]() }

// Board is one game on the screen. Live play, review and puzzles all draw through it.
type Board interface {
	Draw(Scene, draw.Size) []string
	// Preview is the game at a glance, for the menu.
	Preview(*draw.Theme, draw.Size) []string

	// Step moves the cursor right and down.
	Step(s Scene, dx, dy int)
	// Point puts the cursor on a move.
	Point(Scene, game.Move)
	// Read returns the move that was typed or, if nothing was, the cursor's.
	Read(s Scene, typed string) (game.Move, error)
	// TypesAmounts reports whether a typed number is an amount, rather than a row of a list.
	TypesAmounts() bool

	// Keys are the keys for choosing a move.
	Keys(Scene) []key.Binding
	// Progress is for the header, such as "round 4". It can be empty.
	Progress(Scene) string
	// News is the message about the last turn.
	News(Scene) string
}

// Scene is everything that a board shows.
type Scene struct {
	Theme *draw.Theme
	// Window is the whole terminal's size, which decides how much detail to draw.
	Window draw.Size

	State game.State
	// Turns are the turns that led to the state.
	Turns []game.Turn
	Cast  game.Cast
	// Seat is whose side the board is seen from, and Choosing shows their cursor.
	Seat     game.Seat
	Choosing bool
	Typed    string
	Ratings  game.Ratings
	// Unplayed is the part of the last turn's animation still to come, from 1 to 0.
	Unplayed float64
	// Notice, if it has a headline, stands where the controls would.
	Notice draw.Notice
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

// animated is how far a number has got from one value to the next. It slows near the end.
func (s Scene) animated(from, to int) float64 {
	return float64(to) + float64(from-to)*s.Unplayed*s.Unplayed
}

func (s Scene) story() string { return strings.Join(s.State.Story(s.Cast), " ") }

// cursorAt returns the row for a table to mark, which is none unless a move is being chosen.
func (s Scene) cursorAt(row int) int {
	if s.Choosing {
		return row
	}
	return draw.NoCursor
}

// withPanel draws the main picture and, if the window is wide, a panel beside it:
// the scene's, or else the board's own, which may be nil.
func (s Scene) withPanel(at draw.Size, main, own draw.Picture) []string {
	const narrowestPanel = 23
	panel := s.Panel
	if panel == nil {
		panel = own
	}
	if panel == nil || !s.Window.Wide() {
		return main(at)
	}
	return s.Theme.Split(at, narrowestPanel+(at.W-78)/5, main, panel)
}

// chance draws a coach's figure, with a tick for the best.
func chance(t *draw.Theme, figure string, best bool, w int) string {
	if best {
		return t.Good.Paint(draw.PadLeft(figure+"✓", w))
	}
	return draw.PadLeft(figure+" ", w)
}
