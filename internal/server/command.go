package server

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/internal/tour"
	"github.com/recess/recess/internal/visit"
)

var errUsage = errors.New("this is Recess, not a shell")

// pages are the commands of one word. The workshop takes no file here.
var pages = map[string]visit.Page{
	"learn":    visit.LearnPage,
	"daily":    visit.DailyPage,
	"puzzle":   visit.PuzzlesPage,
	"workshop": visit.WorkshopPage,
}

// Command sets what a visit opens with.
type Command func(*visit.Visit) error

// ReadCommand reads what a remote player has asked for. It has its own small
// grammar, so that no word from a connection can reach the local command line or name a file.
func ReadCommand(words []string) (Command, error) {
	switch {
	case len(words) == 0:
		return func(*visit.Visit) error { return nil }, nil
	case len(words) == 2 && words[0] == "join":
		return func(v *visit.Visit) error { return join(v, words[1]) }, nil
	case len(words) == 2 && words[0] == "watch":
		return func(v *visit.Visit) (err error) {
			v.Opening.Game, err = v.Games.Watch(words[1])
			return err
		}, nil
	case len(words) == 1 && pages[words[0]] != 0:
		return func(v *visit.Visit) error {
			v.Opening.Page = pages[words[0]]
			return nil
		}, nil
	case words[0] == "learn":
		lesson, err := learn.Find(strings.Join(words[1:], " "))
		if err != nil {
			return nil, err
		}
		return func(v *visit.Visit) error {
			v.Opening.Lesson = &lesson
			return nil
		}, nil
	case words[0] == "tour":
		return readTour(words[1:])
	}
	name := game.Name(words[0])
	level, ok := readLevel(words[1:])
	if !ok || catalog.Find(name).Name == "" {
		return nil, usage()
	}
	return func(v *visit.Visit) (err error) {
		plan := catalog.Usual(name)
		plan.Level = level
		v.Opening.Game, err = v.Games.Start(v.Context(), plan)
		return err
	}, nil
}

func readTour(words []string) (Command, error) {
	var wish tour.Wish
	flags := pflag.NewFlagSet("tour", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("seed", "", func(typed string) (err error) {
		wish.Seed, err = catalog.ReadSeed(typed)
		return err
	})
	flags.IntVar(&wish.Grade, "grade", 0, "")
	if flags.Parse(words) != nil || flags.NArg() > 0 {
		return nil, usage()
	}
	return func(v *visit.Visit) error { return v.OpenTour(wish) }, nil
}

// join asks a guest for their return code if the room is full and the seat may be their own.
func join(v *visit.Visit, code string) error {
	handle, err := v.Games.Join(v.Context(), code)
	full, isFull := errors.AsType[match.FullError](err)
	if isFull && full.ForGuest && v.Account.Identity().Guest() {
		v.Opening.FullRoom = &full
		return nil
	}
	v.Opening.Game = handle
	return err
}

func usage() error {
	var names []string
	for _, name := range catalog.Names() {
		names = append(names, string(name))
	}
	return fmt.Errorf("%w. Give no command for the menu, or: join CODE, watch CODE, learn [LESSON], daily, puzzle, workshop, tour [--seed N] [--grade N], or %s with --level 1..5", errUsage, text.List(names, "or"))
}

func readLevel(words []string) (game.Level, bool) {
	if len(words) == 0 {
		return game.MinLevel, true
	}
	value, isLevel := strings.CutPrefix(strings.Join(words, "="), "--level=")
	n, _ := text.Whole(value)
	level := game.Level(n)
	return level, isLevel && level >= game.MinLevel && level <= game.MaxLevel
}
