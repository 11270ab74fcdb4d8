package catalog

import "github.com/recess/recess/game"

// Opponent is the computer player of one level.
type Opponent struct {
	Name      string
	Character string
	// friends are the names of further rivals of the same level.
	friends [2]string
}

var opponents = [game.MaxLevel]Opponent{
	{"Robin", "Plays whatever comes to mind.", [2]string{"Wren", "Finch"}},
	{"Pip", "Daydreams, then has a bright idea.", [2]string{"Dot", "Bean"}},
	{"Milo", "Pays attention about half of the time.", [2]string{"Tess", "Otto"}},
	{"Juno", "Counts on her fingers. Seldom slips.", [2]string{"Kai", "Nell"}},
	{"Sage", "Has worked it all out. Do not blink.", [2]string{"Iris", "Hugo"}},
}

// OpponentAt returns the computer player of a level from 1 to 5.
func OpponentAt(level game.Level) Opponent { return opponents[level-game.MinLevel] }

// RivalName names the nth computer player at a table, counting from 0.
func RivalName(level game.Level, nth int) string {
	opponent := OpponentAt(level)
	if nth == 0 {
		return opponent.Name
	}
	return opponent.friends[(nth-1)%len(opponent.friends)]
}
