package game

import "github.com/recess/recess/internal/text"

// Cast names the players for one reader.
type Cast struct {
	Names []string
	// You is the reader's seat, or [Nobody] if everyone goes by name.
	You Seat
}

// Subject starts a sentence: "You" or "Robin".
func (c Cast) Subject(seat Seat) string { return c.Either(seat, "You", c.Names[seat]) }

// Object goes inside a sentence: "you" or "Robin".
func (c Cast) Object(seat Seat) string { return c.Either(seat, "you", c.Names[seat]) }

// Owner goes inside a sentence: "your" or "Robin's".
func (c Cast) Owner(seat Seat) string { return c.Either(seat, "your", c.Names[seat]+"'s") }

// Either picks the wording for the reader or the one for anybody else.
func (c Cast) Either(seat Seat, yours, theirs string) string {
	if seat == c.You {
		return yours
	}
	return theirs
}

// Result announces the end of a game.
func (c Cast) Result(winners Winners) string {
	switch len(winners) {
	case 1:
		return c.Either(winners[0], "You win!", c.Names[winners[0]]+" wins.")
	case len(c.Names):
		return "It's a draw."
	}
	names := make([]string, len(winners))
	for i, seat := range winners {
		names[i] = c.Object(seat)
	}
	return "It's a draw between " + text.List(names, "and") + "."
}
