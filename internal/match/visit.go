package match

import "github.com/recess/recess/internal/review"

// Visit is what a front end is started with: the player, and at most one
// thing to open in place of the menu.
type Visit struct {
	Session *Session
	Game    *Watcher
	Puzzle  *Puzzle
	// Look is a game to replay or, if Graded, to review.
	Look   *review.Game
	Graded bool
}
