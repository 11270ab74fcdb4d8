package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
)

// setTask takes the flags of every game, as cobra must know them before it knows which game is meant.
func (a *app) setTask() *cobra.Command {
	var names []string
	for _, name := range catalog.Names() {
		names = append(names, string(name))
	}
	command := &cobra.Command{
		Use:   "task CLASS " + strings.Join(names, "|") + "|lesson [LESSON]",
		Short: "Set a game, with its own flags, or a lesson",
		Args:  cobra.MinimumNArgs(2),
	}
	for _, name := range catalog.Names() {
		command.Flags().AddFlagSet(flagsOf(name))
	}
	_ = command.Flags().MarkHidden("friend")
	_ = command.Flags().MarkHidden("people")
	due := command.Flags().String("due", "", "make it homework, due on this `DATE`, such as 2027-01-08 or friday")
	command.RunE = func(_ *cobra.Command, args []string) error {
		var date model.Date
		if command.Flags().Changed("due") {
			var err error
			date, err = class.ReadDue(*due, time.Now())
			if err != nil {
				return err
			}
		}
		task, err := readTask(command, args[1:], names, date)
		if err != nil {
			return err
		}
		if task.Due != "" && task.Due < model.DateOf(time.Now()) {
			warn("that date has passed, so all of it will be marked late")
		}
		return a.withDesk(command.Context(), args[0], func(ctx context.Context, h hostDesk) error {
			set, err := h.SetTask(ctx, task)
			return sayIfDone(err, class.Describe(set)+".")
		})
	}
	return command
}

func flagsOf(name game.Name) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	bindPlanFlags(flags, new(catalog.Usual(name)))
	return flags
}

func readTask(command *cobra.Command, words, games []string, due model.Date) (model.Task, error) {
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.SetOutput(io.Discard)
	name := game.Name(words[0])
	switch {
	case name == "lesson" && len(words) > 1:
		lesson, err := learn.Find(strings.Join(words[1:], " "))
		return class.LessonTask(lesson, due), errors.Join(err, passFlags(command, own, "a lesson"))
	case catalog.Find(name).Name == "" || len(words) > 1:
		return model.Task{}, fmt.Errorf("a task is %s, or lesson and its name, not %q", strings.Join(games, ", "), text.Excerpt(strings.Join(words, " ")))
	}
	plan := catalog.Usual(name)
	readFlags := bindPlanFlags(own, &plan)
	if err := passFlags(command, own, words[0]); err != nil {
		return model.Task{}, err
	}
	if err := readFlags(); err != nil {
		return model.Task{}, err
	}
	return class.GameTask(plan, due)
}

// passFlags gives the flags that were used to the set that is to read them, and refuses any that are another game's.
func passFlags(command *cobra.Command, to *pflag.FlagSet, task string) (err error) {
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		switch {
		case !flag.Changed || flag.Name == "due":
		case to.Lookup(flag.Name) == nil:
			err = fmt.Errorf("%s has no --%s", task, flag.Name)
		default:
			err = errors.Join(err, to.Set(flag.Name, flag.Value.String()))
		}
	})
	return err
}
