package match

import (
	"slices"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
)

// Names lists seats as a sentence does.
func (s Snapshot) Names(seats []game.Seat) string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = s.Cast.Object(seat)
	}
	return text.List(names, "and")
}

// RoomNews says why a room's game is held up or who has left it, if there is
// anything to say. How is what this front end's player does to claim it.
func (s Snapshot) RoomNews(how string) string {
	switch {
	case s.Over():
		return ""
	case s.Gathering:
		return "The game starts when every seat is taken."
	case s.CanClaim:
		return "You have been kept waiting long enough: " + how + " to claim the game."
	case len(s.Away) > 0:
		return "Lost touch with " + s.Names(s.Away) + ". They can still come back."
	case s.Seat != game.Nobody && s.Seats[s.Seat].Gone != "":
		return "You " + string(s.Seats[s.Seat].Gone) + ", and a computer has your seat."
	}
	return ""
}

// StandIns are the seats that a computer has taken over.
func (s Snapshot) StandIns() (seats []game.Seat) {
	for i, seat := range s.Seats {
		if seat.Gone != "" && !seat.Forfeit() {
			seats = append(seats, game.Seat(i))
		}
	}
	return seats
}

// Waiting are the other people whose move is due.
func (s Snapshot) Waiting() []game.Seat {
	return slices.DeleteFunc(slices.Clone(s.Due), func(seat game.Seat) bool { return seat == s.Seat || s.Seats[seat].Level != 0 })
}
