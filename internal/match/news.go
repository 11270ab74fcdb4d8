package match

import (
	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
)

// Prompts are how one front end's player does what the news suggests, such as "press y".
type Prompts struct{ Claim, Rematch string }

// Names lists seats as a sentence does.
func (s Snapshot) Names(seats []game.Seat) string {
	names := make([]string, len(seats))
	for i, seat := range seats {
		names[i] = s.Cast.Object(seat)
	}
	return text.List(names, "and")
}

// RoomNews says what a room is waiting for or who has left it, if there is anything to say.
func (s Snapshot) RoomNews(prompts Prompts) string {
	switch {
	case s.Rematch != NoRematch && s.Seat != game.Nobody:
		return "A rematch is waiting for you. " + text.Sentence(prompts.Rematch)
	case s.Rematch != NoRematch:
		return "The players have opened a rematch. " + text.Sentence(prompts.Rematch+" to watch it")
	case s.Room == "" || s.Ended:
		return ""
	case s.Gathering:
		return "The game starts when every seat is taken."
	case s.CanClaim:
		return "You have been kept waiting long enough: " + prompts.Claim + " to claim the game."
	case len(s.Dropped) > 0:
		return "Lost touch with " + s.Names(s.Dropped) + ". They can still come back."
	case s.Seat != game.Nobody && s.Seats[s.Seat].StandIn():
		return "You " + string(s.Seats[s.Seat].Gone) + ", and a computer has your seat."
	}
	return ""
}

// CopyNews explains [Snapshot.Copied].
const CopyNews = "Another window saved other moves in this game, so yours are kept as a copy."
