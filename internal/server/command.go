package server

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/passcode"
	"github.com/recess/recess/internal/player/tour"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/text"
)

var errUsage = errors.New("this is Recess, not a shell")

// pages are the commands of one word. The workshop takes no file here.
var pages = map[string]session.Page{
	"learn":    session.LearnPage,
	"daily":    session.DailyPage,
	"puzzle":   session.PuzzlesPage,
	"workshop": session.WorkshopPage,
}

// Command is what a remote player has asked for.
type Command struct {
	// Code is the one to sign in with, if any.
	Code string
	open opener
}

// Open sets what a visit opens with.
func (c Command) Open(v *session.Visit) error { return refused(c.open(v)) }

// refusedCommand is why a command cannot be done.
type refusedCommand struct{ error }

func (r refusedCommand) Unwrap() error { return r.error }

func refused(reason error) error {
	if reason == nil {
		return nil
	}
	return refusedCommand{reason}
}

// opener sets what a visit opens with.
type opener func(*session.Visit) error

// ReadCommand reads what a remote player has asked for. It has its own small
// grammar, so that no word from a connection can reach the local command line or name a file.
func ReadCommand(words []string) (command Command, err error) {
	if len(words) > 0 && strings.EqualFold(words[0], "signin") {
		command.Code, words = readCode(words[1:])
		if command.Code == "" {
			return command, usage()
		}
	}
	command.open, err = readOpener(words)
	return command, refused(err)
}

// readCode takes the words up to the next command, as a code may have been typed with spaces.
func readCode(words []string) (typed string, rest []string) {
	const mostGroups = 4
	isCommand := func(word string) bool {
		return pages[word] != 0 || catalog.Find(game.Name(word)).Name != "" || slices.Contains([]string{"join", "watch", "tour", "task", "resume"}, word)
	}
	end := min(len(words), 1)
	for end < min(len(words), mostGroups) && !isCommand(words[end]) && len(words[0]) <= 5 {
		end++
	}
	return passcode.Read(strings.Join(words[:end], "")), words[end:]
}

func readOpener(words []string) (opener, error) {
	switch {
	case len(words) == 0:
		return func(v *session.Visit) error {
			v.OpenUsual()
			return nil
		}, nil
	case len(words) == 1 && words[0] == "task":
		return (*session.Visit).OpenCurrentTask, nil
	case len(words) <= 2 && words[0] == "resume":
		return readResume(words[1:])
	case len(words) == 2 && words[0] == "join":
		return func(v *session.Visit) error { return join(v, words[1]) }, nil
	case len(words) == 2 && words[0] == "watch":
		return func(v *session.Visit) (err error) {
			v.Opening.Game, err = v.Games.Watch(words[1])
			return err
		}, nil
	case len(words) == 1 && pages[words[0]] != 0:
		return func(v *session.Visit) error {
			v.Opening.Page = pages[words[0]]
			return v.CheckPage(v.Opening.Page)
		}, nil
	case words[0] == "learn":
		lesson, err := learn.Find(strings.Join(words[1:], " "))
		if err != nil {
			return nil, err
		}
		return func(v *session.Visit) error {
			v.Opening.Lesson = &lesson
			return v.Class.CheckOpen(lesson.Name)
		}, nil
	case words[0] == "tour":
		return readTour(words[1:])
	}
	return readGame(game.Name(words[0]), words[1:])
}

// readResume opens a game by its ID even if it has ended, as that may have happened while the player was away.
func readResume(words []string) (opener, error) {
	id, isNumber := text.Whole(strings.Join(words, ""))
	if len(words) > 0 && (!isNumber || id < 1) {
		return nil, usage()
	}
	return func(v *session.Visit) (err error) {
		open := v.Games.Open
		if id == 0 {
			open = v.Games.Resume
		}
		v.Opening.Game, err = open(v.Context(), model.GameID(id))
		return err
	}, nil
}

func readGame(name game.Name, words []string) (opener, error) {
	if catalog.Find(name).Name == "" {
		return nil, usage()
	}
	plan := catalog.Usual(name)
	flags := pflag.NewFlagSet(string(name), pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("level", "", func(typed string) error {
		level, _ := text.Whole(typed)
		plan.Level = game.Level(level)
		return catalog.CheckLevel(plan.Level)
	})
	readOptions := plan.Options.BindFlags(flags, &plan)
	if flags.Parse(words) != nil || flags.NArg() > 0 {
		return nil, usage()
	}
	return func(v *session.Visit) error {
		err := readOptions(catalog.Offer{Kits: v.Kits()})
		if err == nil {
			_, err = plan.Deal(0)
		}
		if err != nil {
			return wrongCall{err}
		}
		v.Opening.Game, err = v.Games.Start(v.Context(), plan)
		return err
	}, nil
}

// wrongCall is a command that is refused with a reason of its own.
type wrongCall struct{ error }

func (wrongCall) Is(target error) bool { return target == errUsage }

func readTour(words []string) (opener, error) {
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
	return func(v *session.Visit) error { return v.OpenTour(wish) }, nil
}

// join asks a guest for their return code if the room is full and the seat may be their own.
func join(v *session.Visit, code string) error {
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
	return fmt.Errorf("%w. Give no command for the menu, or: join CODE, watch CODE, resume [ID], learn [LESSON], daily, puzzle, workshop, tour [--seed N] [--grade N], task, or %s with --level 1..5 and the game's own flags. Any of these can follow signin CODE", errUsage, text.List(names, "or"))
}
