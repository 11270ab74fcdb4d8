package route

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/learn/workshop"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
)

// Opened is a route together with whatever had to be loaded for it. The zero value is the menu.
type Opened struct {
	Route
	// At most one of these three is set. Whoever shows the game must close it.
	Game  *match.Handle
	Past  *review.Game
	Bench *workshop.Bench
	// Task is the teacher's task that the game or the lesson counts for, or 0.
	Task model.TaskNumber
}

// ToGame returns a game that has just been opened, unless opening it failed.
// Every game comes to the place [Game], whichever route led to it.
func ToGame(handle *match.Handle, err error) (Opened, error) {
	if err != nil {
		return Opened{}, err
	}
	return Opened{Route: Game, Game: handle, Task: handle.Snapshot().Task}, nil
}

// ToPast returns a past game as a [Replay], a [Review] or a [Map].
func ToPast(place Route, past review.Game) Opened {
	return Opened{Route: place.With(fmt.Sprint(past.ID)), Past: &past}
}

// ToBench returns a kit that is open in the workshop.
func ToBench(bench *workshop.Bench) Opened {
	return Opened{Route: Kit.With(fmt.Sprint(bench.Draft.ID)), Bench: bench}
}

// OfGame returns the route that leads back to a live game. A game in which nobody has moved is not stored, and so has none.
func OfGame(snap match.Snapshot) Route {
	switch {
	case snap.Seat == game.Nobody && snap.Room != "":
		return Watch.With(string(snap.Room))
	case snap.Seat == game.Nobody:
		return Desk
	case snap.ID.Stored():
		return Game.With(fmt.Sprint(snap.ID))
	case snap.Unsaved != nil:
		return Resume
	case snap.Task != 0:
		return Task.With(fmt.Sprint(snap.Task))
	}
	return Menu
}
