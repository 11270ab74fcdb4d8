package cli

import (
	"errors"
	"fmt"
	"os"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/term"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/plain"
	"github.com/recess/recess/internal/terminal"
	"github.com/recess/recess/ui"
)

// visit lets prepare say what to open, and then runs the front end that suits the terminal.
func (a *app) visit(need saving, prepare func(*match.Visit) error) error {
	return a.withSession(need, func(session *match.Session) error {
		visit := match.Visit{Session: session}
		if err := prepare(&visit); err != nil {
			return err
		}
		env := terminal.Env(os.Environ())
		if a.plain || env.Dumb() || !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
			return runPlain(visit)
		}
		options := a.look
		options.Visit, options.ASCII = &visit, options.ASCII || env.ASCII()
		_, err := tea.NewProgram(ui.New(options), env.Options()...).Run()
		if errors.Is(err, tea.ErrInterrupted) {
			return nil
		}
		return err
	})
}

func runPlain(visit match.Visit) error {
	if reason := visit.Session.Unsaved(); reason != nil {
		fmt.Fprintln(os.Stderr, "recess: playing unsaved:", reason)
	}
	console := plain.Terminal{In: os.Stdin, Out: os.Stdout, Echo: !isTerminal(os.Stdin)}
	if !console.Echo {
		console.ReadSecret = func() (string, error) {
			typed, err := term.ReadPassword(os.Stdin.Fd())
			return string(typed), err
		}
	}
	return plain.Run(visit, console)
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }
