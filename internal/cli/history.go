package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/store"
)

func (a *app) history() *cobra.Command {
	command := &cobra.Command{Use: "history", Short: "List your games, newest first", Args: cobra.NoArgs}
	asJSON, asCSV := jsonFlag(command), csvFlag(command)
	command.MarkFlagsMutuallyExclusive("json", "csv")
	command.RunE = func(*cobra.Command, []string) error {
		return a.withSession(needsStore, func(session *match.Session) error {
			games, err := session.History(store.Page{})
			switch {
			case err != nil:
				return err
			case *asJSON:
				return printJSON(games)
			}
			return printGames(games, *asCSV, false)
		})
	}
	return command
}

func (a *app) results() *cobra.Command {
	command := &cobra.Command{Use: "results", Short: "List every player's results in this data folder", Args: cobra.NoArgs}
	asCSV := csvFlag(command)
	command.RunE = func(*cobra.Command, []string) error {
		return a.withStore(func(s *store.Store) error {
			games, err := s.Results()
			if err != nil {
				return err
			}
			return printGames(games, *asCSV, true)
		})
	}
	return command
}

func jsonFlag(command *cobra.Command) *bool { return command.Flags().Bool("json", false, "print JSON") }

func csvFlag(command *cobra.Command) *bool { return command.Flags().Bool("csv", false, "print CSV") }

func printGames(games []store.Summary, asCSV, withPlayers bool) error {
	rows, row := [][]string{{"ID", "Game", "Status", "Moves", "Opponent", "Started", ""}}, tableRow
	if asCSV {
		rows, row = [][]string{strings.Fields("id game status moves opponent level assisted imported counted started")}, csvRow
	}
	if withPlayers && asCSV {
		rows[0] = slices.Insert(rows[0], 0, "player", "name")
	} else if withPlayers {
		rows[0] = slices.Insert(rows[0], 0, "Player", "Name")
	}
	for _, g := range games {
		cells := row(g)
		if withPlayers {
			cells = slices.Insert(cells, 0, fmt.Sprint(g.Player), g.Name)
		}
		rows = append(rows, cells)
	}
	switch {
	case asCSV:
		return printCSV(rows)
	case len(games) == 0:
		return printLines("No games yet.")
	}
	return printLines(aligned(rows))
}

func tableRow(g store.Summary) []string {
	return []string{
		fmt.Sprint(g.ID), string(g.Game), string(g.Status), strconv.Itoa(g.Moves), g.Opponent,
		g.Started.Local().Format("2006-01-02 15:04"), g.Mark(),
	}
}

func csvRow(g store.Summary) []string {
	return []string{
		fmt.Sprint(g.ID), string(g.Game), string(g.Status), strconv.Itoa(g.Moves), g.Opponent, fmt.Sprint(g.Level),
		strconv.FormatBool(g.Assisted), strconv.FormatBool(g.Imported), strconv.FormatBool(g.Counted), g.Started.Format(time.RFC3339),
	}
}
