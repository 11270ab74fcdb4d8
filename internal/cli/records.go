package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/record"
	"github.com/recess/recess/internal/review"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/text"
)

func readID(arg string) (store.GameID, error) {
	id, ok := text.Whole(arg)
	if !ok || id < 1 {
		return 0, fmt.Errorf("a game's ID is a number from recess history, not %q", text.Excerpt(arg))
	}
	return store.GameID(id), nil
}

func readRecord(path string) ([]byte, error) {
	if path == "-" {
		return io.ReadAll(io.LimitReader(os.Stdin, record.MaxSize+1))
	}
	return catalog.ReadFile(path, record.MaxSize)
}

func (a *app) replay() *cobra.Command { return a.lookBack("replay", "Step through a game", false) }

func (a *app) review() *cobra.Command { return a.lookBack("review", "See a game graded", true) }

// lookBack takes a number as an ID, and anything else as a record file.
func (a *app) lookBack(name, short string, graded bool) *cobra.Command {
	return &cobra.Command{Use: name + " ID|FILE", Short: short, Args: cobra.ExactArgs(1), RunE: func(_ *cobra.Command, args []string) error {
		id, notAnID := readID(args[0])
		return a.visit(saving(notAnID == nil), func(visit *match.Visit) (err error) {
			visit.Look, visit.Graded = &review.Game{}, graded
			if notAnID == nil {
				*visit.Look, err = visit.Session.Look(id, graded)
			} else {
				*visit.Look, err = lookAtFile(args[0])
			}
			return err
		})
	}}
}

func lookAtFile(path string) (review.Game, error) {
	data, err := readRecord(path)
	if err != nil {
		return review.Game{}, err
	}
	g, owner, err := record.Read(data)
	if err != nil {
		return review.Game{}, fmt.Errorf("%s: %w", path, err)
	}
	return review.Of(g, owner)
}

func (a *app) export() *cobra.Command {
	command := &cobra.Command{Use: "export ID", Short: "Print a game's record", Args: cobra.ExactArgs(1)}
	command.RunE = func(_ *cobra.Command, args []string) error {
		id, err := readID(args[0])
		if err != nil {
			return err
		}
		return a.withSession(needsStore, func(session *match.Session) error {
			data, err := session.Export(id)
			if err == nil {
				_, err = os.Stdout.Write(data)
			}
			return err
		})
	}
	return command
}

func (a *app) importRecord() *cobra.Command {
	command := &cobra.Command{Use: "import FILE", Short: "Add a record to your history (- reads standard input)", Args: cobra.ExactArgs(1)}
	command.RunE = func(_ *cobra.Command, args []string) error {
		data, err := readRecord(args[0])
		if err != nil {
			return failed(err)
		}
		return a.withSession(needsStore, func(session *match.Session) error {
			id, fresh, err := session.Import(data)
			switch {
			case err != nil:
				return fmt.Errorf("%s: %w", args[0], err)
			case fresh:
				_, err = fmt.Printf("Imported as game %d.\n", id)
			default:
				_, err = fmt.Printf("Already in your history as game %d.\n", id)
			}
			return err
		})
	}
	return command
}
