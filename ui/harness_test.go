//go:build unix

package ui

import (
	"image/color"
	"strconv"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/creack/pty"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/term"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/termtest"
)

const (
	enter, esc            = termtest.Enter, termtest.Esc
	up, down, left, right = termtest.Up, termtest.Down, termtest.Left, termtest.Right
)

// screen is the model running in a terminal emulator.
type screen struct {
	*termtest.Terminal
	program *tea.Program
}

func run(t *testing.T, options Options, background color.Color, env ...string) screen {
	t.Helper()
	master, tty, err := pty.Open()
	if err == nil {
		err = pty.Setsize(master, &pty.Winsize{Cols: 80, Rows: 24})
	}
	if err != nil {
		t.Fatal(err)
	}
	env = append([]string{"TERM=xterm-256color"}, env...)
	program := tea.NewProgram(New(options),
		tea.WithEnvironment(env), tea.WithColorProfile(term.Env(env).Profile()), tea.WithFPS(120),
		tea.WithInput(tty), tea.WithOutput(tty), tea.WithoutSignalHandler())
	done := make(chan error, 1)
	go func() {
		_, err := program.Run()
		_ = tty.Close()
		done <- err
	}()
	t.Cleanup(func() {
		program.Quit()
		if err := <-done; err != nil {
			t.Error(err)
		}
		_ = master.Close()
	})
	s := screen{termtest.Attach(t, master, master, 80, 24, background), program}
	s.See("help")
	return s
}

func (s screen) resize(w, h int) {
	s.Resize(w, h)
	s.program.Send(tea.WindowSizeMsg{Width: w, Height: h})
}

// menuScreen opens the menu with zero options, but for animation.
func menuScreen(t *testing.T) screen { return run(t, Options{NoAnimation: true}, color.Black) }

// visitOf is a local visit that opens with a game.
func visitOf(t testing.TB, plan catalog.Plan) *session.Visit {
	v := session.NewServices(store.InMemory(), session.Config{}).Local(t.Context())
	v.Opening.Game = must.Get(v.Games.Start(t.Context(), plan))
	return v
}

func gameScreen(t *testing.T, plan catalog.Plan) screen {
	return run(t, Options{NoAnimation: true, Visit: visitOf(t, plan)}, color.Black)
}

func seeded(name game.Name, seed game.Seed) catalog.Plan {
	plan := catalog.Usual(name)
	plan.Seed = &seed
	return plan
}

func heaps(sizes ...int) catalog.Plan {
	plan := seeded(marbles.Name, 1)
	plan.Options.(*catalog.MarblesOptions).Heaps = sizes
	return plan
}

func kit(tools ...castle.Tool) catalog.Plan {
	plan := seeded(castle.Name, 1)
	plan.Options = &catalog.CastleOptions{Kit: &castle.Kit{Goal: 100, Tools: tools}}
	return plan
}

// rounds presses the keys once a round until the game is over.
func (s screen) rounds(keys func()) {
	for round := 1; s.Match("round " + strconv.Itoa(round) + " · your move|game over")[0] != "game over"; round++ {
		keys()
	}
}
