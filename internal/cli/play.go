package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/store"
)

// gameCommand has the flags that every game takes. Refine reads the game's own.
func (a *app) gameCommand(name game.Name, refine func(*cobra.Command, *catalog.Plan) error) *cobra.Command {
	var (
		entry, plan = catalog.Find(name), catalog.Usual(name)
		friend      bool
		seed        string
	)
	command := &cobra.Command{Use: string(name), Short: "Play " + entry.Title, Long: entry.Title + ". " + entry.Pitch, Args: cobra.NoArgs}
	command.RunE = func(*cobra.Command, []string) (err error) {
		if friend {
			plan.People = 2
		}
		if command.Flags().Changed("seed") {
			if plan.Seed, err = catalog.ReadSeed(seed); err != nil {
				return err
			}
		}
		if err := refine(command, &plan); err != nil {
			return err
		}
		if _, err := plan.Deal(0); err != nil { // a wrong call must not touch the data folder
			return err
		}
		return a.visit(mayBeUnsaved, func(visit *match.Visit) (err error) {
			if command.Flags().Changed("level") { // a store that cannot take this will say so at the first move
				_ = visit.Session.Configure(func(s *store.Settings) { s.Level = plan.Level })
			}
			visit.Game, err = visit.Session.Start(plan)
			return err
		})
	}
	command.Flags().IntVar((*int)(&plan.Level), "level", int(game.MinLevel), "the computer's strength, `1..5`")
	command.Flags().BoolVar(&friend, "friend", false, "two people at one keyboard")
	command.Flags().StringVar(&seed, "seed", "", "the same `N` and picks give the same game")
	return command
}

func (a *app) marbles() *cobra.Command {
	var heaps, first string
	var last marbles.Ending
	command := a.gameCommand(marbles.Name, func(command *cobra.Command, plan *catalog.Plan) (err error) {
		plan.Last, plan.ComputerFirst = last, first == "computer"
		switch {
		case first != "you" && first != "computer":
			return fmt.Errorf("--first is you or computer, not %q", first)
		case plan.ComputerFirst && plan.People > 1:
			return errors.New("with --friend there is no computer to go first; drop one of the two flags")
		case command.Flags().Changed("heaps"):
			plan.Heaps, err = catalog.ReadHeaps(heaps)
		}
		return err
	})
	command.Flags().StringVar(&heaps, "heaps", "", "1 to 5 `SIZES` of 0 to 999, such as 19,90 (default: two are dealt)")
	command.Flags().StringVar(&first, "first", "you", "who starts: `you|computer`")
	lastFlag(command, &last)
	return command
}

func lastFlag(command *cobra.Command, last *marbles.Ending) {
	command.Flags().StringVar((*string)(last), "last", string(marbles.LastLoses), "what the last marble does: `loses|wins`")
}

func (a *app) castle() *cobra.Command {
	var loadKit func() (castle.Kit, error)
	command := a.gameCommand(castle.Name, func(_ *cobra.Command, plan *catalog.Plan) error {
		kit, err := loadKit()
		plan.Kit = &kit
		return err
	})
	loadKit = kitFlag(command)
	return command
}

func kitFlag(command *cobra.Command) func() (castle.Kit, error) {
	name := command.Flags().String("kit", "standard", "standard, classic, machinery or a kit file: `NAME|FILE`")
	return func() (castle.Kit, error) { return loadKit(*name) }
}

// loadKit calls an unknown name a wrong call, and a bad file a failure.
func loadKit(nameOrPath string) (castle.Kit, error) {
	kit, err := catalog.LoadKit(nameOrPath)
	if errors.Is(err, catalog.ErrNoKit) {
		return kit, err
	}
	return kit, failed(err)
}

func (a *app) beach() *cobra.Command {
	var rivals, people int
	command := a.gameCommand(beach.Name, func(command *cobra.Command, plan *catalog.Plan) error {
		if command.Flags().Changed("people") {
			plan.People = people
		}
		if plan.Rivals = rivals; plan.People > 1 && !command.Flags().Changed("rivals") {
			plan.Rivals = min(plan.People, beach.MaxBuilders) - 1
		}
		return checkRivals(plan.Rivals)
	})
	command.Flags().IntVar(&rivals, "rivals", catalog.Usual(beach.Name).Rivals, "builders besides you, friends included: `1..3`")
	command.Flags().IntVar(&people, "people", 1, "how many of the builders play at this keyboard: `1..4`")
	return command
}

func checkRivals(rivals int) error {
	if rivals < 1 || rivals >= beach.MaxBuilders {
		return fmt.Errorf("--rivals must be from 1 to %d, not %d", beach.MaxBuilders-1, rivals)
	}
	return nil
}

func (a *app) puzzle() *cobra.Command {
	command := &cobra.Command{Use: "puzzle", Short: "Find the one winning move", Args: cobra.NoArgs}
	daily := command.Flags().Bool("daily", false, "today's puzzle, the same for everyone")
	command.RunE = func(*cobra.Command, []string) error {
		return a.visit(mayBeUnsaved, func(visit *match.Visit) error {
			if visit.Puzzle = new(visit.Session.NextPuzzle()); *daily {
				visit.Puzzle = new(match.DailyPuzzle(time.Now()))
			}
			return nil
		})
	}
	return command
}

func (a *app) resume() *cobra.Command {
	command := &cobra.Command{Use: "resume [ID]", Short: "Go on with the latest unfinished game, or that one", Args: cobra.MaximumNArgs(1)}
	from := command.Flags().Int("from", 0, "try game ID again from this `MOVE` of its review, as an assisted copy")
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		var id store.GameID
		again := command.Flags().Changed("from")
		if len(args) == 1 {
			id, err = readID(args[0])
		} else if again {
			err = errors.New("--from needs the ID of a game")
		}
		if err != nil {
			return err
		}
		return a.visit(needsStore, func(visit *match.Visit) (err error) {
			if again {
				visit.Game, err = visit.Session.TryAgain(id, *from-1)
			} else {
				visit.Game, err = visit.Session.Resume(id)
			}
			return err
		})
	}
	return command
}
