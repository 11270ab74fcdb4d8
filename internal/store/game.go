package store

import (
	"slices"
	"time"

	"github.com/recess/recess/game"
)

// GameID numbers a stored game. Zero is a game that is not stored yet.
type GameID int64

// RoomCode is the short code by which people join a game.
type RoomCode string

// Status is how a game stands for one seat.
type Status string

// The statuses, as history prints them.
const (
	Unfinished Status = "unfinished"
	Won        Status = "won"
	Lost       Status = "lost"
	Drawn      Status = "drawn"
)

// Exit is how a person gave up a seat before the end.
type Exit string

// The ways to give up a seat.
const (
	Resigned Exit = "resigned"
	TimedOut Exit = "timed out"
)

// Seat is who sits in one seat.
type Seat struct {
	// Name is empty while a room's seat is open.
	Name string
	// Level is 0 for a person. A seat that is Gone and has one has a stand-in.
	Level game.Level
	// Player is 0 for a computer and for a friend at somebody's keyboard.
	Player PlayerID
	Gone   Exit
}

// Open reports whether a room's seat waits for a player.
func (s Seat) Open() bool { return s.Name == "" }

// Person reports whether a person sits, or sat, here.
func (s Seat) Person() bool { return s.Level == 0 || s.Gone != "" }

// Forfeit reports whether the seat was given up with no stand-in, which ends the game.
func (s Seat) Forfeit() bool { return s.Gone != "" && s.Level == 0 }

// Game is a game with all that it takes to go on with it.
type Game struct {
	game.Timeline
	ID    GameID
	Seed  game.Seed
	Seats []Seat
	// Ranked means the default setup and an unchosen seed.
	Ranked   bool
	Assisted bool
	Imported bool
	// Stage is the career's beach, or 0.
	Stage   int
	Room    RoomCode
	Started time.Time
	Undos   int

	revision int
	stored   []game.Play // the plays that the database has
	seated   []Seat      // and its seats
}

// Winners are those of the rules, unless the game was given up first.
func (g *Game) Winners() game.Winners {
	if winners := g.Now.Winners(); winners.Over() {
		return winners
	}
	if !slices.ContainsFunc(g.Seats, Seat.Forfeit) {
		return nil
	}
	var stayed game.Winners
	for i, seat := range g.Seats {
		if !seat.Forfeit() {
			stayed = append(stayed, game.Seat(i))
		}
	}
	return stayed
}

// Status is how the game stands for a seat. Whoever has gone has lost,
// however well a stand-in then does.
func (g *Game) Status(seat game.Seat) Status {
	winners := g.Winners()
	switch score := winners.Score(seat); {
	case g.Seats[seat].Gone != "":
		return Lost
	case !winners.Over():
		return Unfinished
	case score == 0:
		return Lost
	case score == 1:
		return Won
	}
	return Drawn
}

// SeatOf returns a player's seat, or [game.Nobody].
func (g *Game) SeatOf(player PlayerID) game.Seat {
	if i := slices.IndexFunc(g.Seats, func(s Seat) bool { return s.Player == player }); i >= 0 && player != 0 {
		return game.Seat(i)
	}
	return game.Nobody
}

// Gathering reports whether a room still waits for players.
func (g *Game) Gathering() bool { return slices.ContainsFunc(g.Seats, Seat.Open) }

// Cast names the players for the reader in one seat.
func (g *Game) Cast(reader game.Seat) game.Cast {
	cast := game.Cast{You: reader}
	for _, seat := range g.Seats {
		cast.Names = append(cast.Names, seat.Name)
	}
	if g.Room == "" && g.People() > 1 {
		cast.You = game.Nobody // they share the screen
	}
	return cast
}

// ByPerson reports whether a pick was a person's.
func (g *Game) ByPerson(pick game.Play) bool { return g.Seats[pick.Seat].Person() }

// People counts the seats that are, or were, for people.
func (g *Game) People() (people int) {
	for _, seat := range g.Seats {
		if seat.Person() {
			people++
		}
	}
	return people
}

// Opponent is the level played against, or 0 in a game between people.
func (g *Game) Opponent() (level game.Level) {
	if g.People() == 1 {
		for _, seat := range g.Seats {
			level = max(level, seat.Level)
		}
	}
	return level
}

// counts reports whether the result goes into statistics. A game at one
// keyboard does not, as one person could play both sides.
func (g *Game) counts() bool {
	return g.Ranked && !g.Assisted && !g.Imported && (g.People() == 1 || g.Room != "")
}

// publicPicks counts the players' moves, without rolls or secret picks.
func (g *Game) publicPicks() (picks int) {
	for _, turn := range g.Turns {
		picks += len(turn.Picks)
	}
	return picks
}
