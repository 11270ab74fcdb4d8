// Package board draws each game. A board sees a position and keeps a cursor.
// It never decides what is legal, and it cannot reach the player's account.
package board

import (
	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/ui/internal/art"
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
	Draw(Scene, draw.Area)
	// Preview is the game at a glance, for the menu, which writes its name in the top left.
	Preview(draw.Area, art.Place)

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
