package session

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/match"
)

// Place is the remote command that leads back to what a window has open, such as "resume 12". It is empty for the menu.
type Place string

// PlaceOf is a game's. One that has not been stored is found as the player's latest, or if nobody has moved is not found at all.
func PlaceOf(snap match.Snapshot) Place {
	switch {
	case snap.Seat == game.Nobody && snap.Room != "":
		return Place("watch " + snap.Room)
	case snap.Seat == game.Nobody:
		return ""
	case snap.ID.Stored():
		return Place(fmt.Sprint("resume ", snap.ID))
	case snap.Unsaved != nil:
		return "resume"
	case snap.Task != 0:
		return "task"
	}
	return ""
}

// PlaceOfLesson is a lesson's.
func PlaceOfLesson(name string) Place { return Place("learn " + name) }

// PagePlaces has those of the pages that a command opens.
var PagePlaces = map[Page]Place{LearnPage: "learn", DailyPage: "daily", PuzzlesPage: "puzzle", WorkshopPage: "workshop"}

// SetPlace is for the front end to call.
func (v *Visit) SetPlace(place Place) {
	if place != v.Place() {
		v.place.Store(&place)
	}
}

// Place is where the window is, for a client that can come back to it by itself.
func (v *Visit) Place() Place {
	if place := v.place.Load(); place != nil {
		return *place
	}
	return ""
}
