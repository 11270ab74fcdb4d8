package match

import (
	"errors"
	"slices"

	"github.com/recess/recess/internal/review"
	"github.com/recess/recess/internal/store"
)

// ErrLive refuses help in a room's game before its end.
var ErrLive = errors.New("there is no hint, coach, map, review or undo in a live game between people")

// Assist must be called before any help is shown. It marks an unfinished game
// as assisted, for good.
func (w *Watcher) Assist() error {
	return w.match.change(w.session, func(g *store.Game) error {
		switch {
		case g.Winners().Over() || g.Assisted:
			return errUnchanged
		case g.Room != "":
			return ErrLive
		}
		g.Assisted = true
		return nil
	})
}

// Undo goes back to the start of the last turn in which a person moved.
func (w *Watcher) Undo(seen Snapshot) error {
	return w.match.change(w.session, func(g *store.Game) (err error) {
		switch {
		case g.Winners().Over():
			return errors.New("the game is over; open its review to try again from any move")
		case g.Room != "":
			return ErrLive
		case seen.Position != positionOf(g) && !seen.ComputerDue:
			return ErrStale
		}
		turn, picks := len(g.Turns), g.Pending()
		for !slices.ContainsFunc(picks, g.ByPerson) {
			if turn--; turn < 0 {
				return errors.New("there is nothing to undo")
			}
			picks = g.Turns[turn].Picks
		}
		g.Assisted, g.Undos = true, g.Undos+1
		g.Timeline, err = g.Until(turn).Replay()
		return err
	})
}

// Replay returns the finished turns to step through, without grades.
func (w *Watcher) Replay() (review.Game, error) { return review.Of(w.match.current(), w.seat) }

// Review is [Watcher.Replay] for grading or for the map, which is help.
func (w *Watcher) Review() (review.Game, error) {
	if err := w.Assist(); err != nil {
		return review.Game{}, err
	}
	return w.Replay()
}
