package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
)

// setTask takes the flags of every kind of task, because cobra must know them before it knows which kind is meant.
func (a *app) setTask() *cobra.Command {
	command := &cobra.Command{Short: "Set a game, with its own flags, or a lesson", Args: cobra.MinimumNArgs(2)}
	var words []string
	for _, draft := range class.Drafts() {
		words = append(words, draft.Word())
		flags := pflag.NewFlagSet("", pflag.ContinueOnError)
		draft.BindFlags(flags)
		command.Flags().AddFlagSet(flags)
	}
	command.Use = "task CLASS " + strings.Join(words, "|") + " [LESSON]"
	_ = command.Flags().MarkHidden("friend")
	_ = command.Flags().MarkHidden("people")
	command.Flags().String("due", "", "make it homework, due on this `DATE`, such as 2027-01-08 or friday")
	command.RunE = func(_ *cobra.Command, args []string) error {
		task, err := readTask(command, args[1:])
		if errors.Is(err, class.ErrWrongWords) {
			return fmt.Errorf("a task is %s and its name, not %q", text.List(words, "or"), text.Excerpt(strings.Join(args[1:], " ")))
		}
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

func readTask(command *cobra.Command, words []string) (model.Task, error) {
	drafts := class.Drafts()
	chosen := slices.IndexFunc(drafts, func(draft class.Draft) bool { return draft.Word() == words[0] })
	if chosen < 0 {
		return model.Task{}, class.ErrWrongWords
	}
	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.SetOutput(io.Discard)
	read := drafts[chosen].BindFlags(own)
	err := passFlags(command, own, words[0])
	if err == nil {
		err = read(words[1:])
	}
	var due model.Date
	if flag := command.Flag("due"); err == nil && flag.Changed {
		due, err = class.ReadDue(flag.Value.String(), time.Now())
	}
	if err != nil {
		return model.Task{}, err
	}
	return drafts[chosen].Task(due)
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
