package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func allCommands(from *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{from}
	for _, command := range from.Commands() {
		all = append(all, allCommands(command)...)
	}
	return all
}

func TestEveryCommandAndFlagSaysWhatItIsFor(t *testing.T) {
	for _, command := range allCommands(Command()) {
		if command.Short == "" {
			t.Errorf("%s has no description", command.CommandPath())
		}
		command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if flag.Usage == "" {
				t.Errorf("%s --%s has no description", command.CommandPath(), flag.Name)
			}
		})
	}
}

func TestAWrongCallIsRefusedBeforeAnyDataIsMade(t *testing.T) {
	for line, want := range map[string]string{
		"marbles --level 9":    "level",
		"castle --theme plaid": "theme",
		"beach --builders 99":  "builders",
	} {
		data := filepath.Join(t.TempDir(), "data")
		command := Command()
		command.SetArgs(append(strings.Fields(line), "--data", data))
		err := command.Execute()
		_, isFailure := errors.AsType[failure](err)
		if err == nil || isFailure {
			t.Errorf("%s: %v", line, err)
		} else if _, statErr := os.Stat(data); statErr == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, and the data folder: %v", line, err, statErr)
		}
	}
}
