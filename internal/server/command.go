package server

import (
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/text"
)

type usageError struct{}

func (usageError) Error() string {
	return "this is Recess, not a shell. Give no command for the menu, or: join CODE, watch CODE, or marbles, castle or beach with --level 1..5"
}

// readCommand has its own small grammar, so that no word from a connection can
// reach the local command line or name a file.
func readCommand(player *match.Session, words []string) (visit match.Visit, err error) {
	visit.Session = player
	switch {
	case len(words) == 0:
	case len(words) == 2 && words[0] == "join":
		visit.Game, err = player.Join(words[1])
	case len(words) == 2 && words[0] == "watch":
		visit.Game, err = player.Watch(words[1])
	default:
		plan := catalog.Usual(game.Name(words[0]))
		level, ok := readLevel(words[1:])
		if plan.Level = level; !ok || catalog.Find(plan.Game).Name == "" {
			return visit, usageError{}
		}
		visit.Game, err = player.Start(plan)
	}
	return visit, err
}

func readLevel(words []string) (game.Level, bool) {
	if len(words) == 0 {
		return game.MinLevel, true
	}
	value, isLevel := strings.CutPrefix(strings.Join(words, "="), "--level=")
	n, _ := text.Whole(value)
	return game.Level(n), isLevel && n >= int(game.MinLevel) && n <= int(game.MaxLevel)
}
