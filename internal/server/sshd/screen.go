package sshd

import (
	"context"
	"errors"
	"fmt"
	"io"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/server"
	"github.com/recess/recess/internal/terminal"
	"github.com/recess/recess/internal/visit"
	"github.com/recess/recess/ui"
)

// runScreen takes the place of wish's middleware, which spins when a channel closes
// before its connection, and believes any size that a client claims.
func (l *Listener) runScreen(v *visit.Visit, ch *channel, env terminal.Env, window ssh.Window, in io.Reader, out io.Writer) error {
	first := l.fitted(window)
	options := append(env.Options(),
		tea.WithContext(ch.life),
		tea.WithInput(nil),
		tea.WithOutput(out),
		tea.WithWindowSize(first.Width, first.Height),
		tea.WithoutSignalHandler(),
		tea.WithFilter(l.filter),
	)
	program := tea.NewProgram(l.config.newModel(ui.Options{Visit: v, ASCII: env.ASCII()}), options...)
	go forwardKeys(program, in, env.Get("TERM"))
	go func() {
		for {
			select {
			case window := <-ch.resized:
				program.Send(l.fitted(window))
			case <-ch.life.Done():
				return
			}
		}
	}()
	_, err := program.Run()
	if errors.Is(err, tea.ErrProgramPanic) {
		ch.Log.Error("panic in a view")
		return server.ErrCrashed
	}
	return err
}

// forwardKeys reads the keys in Bubble Tea's place. Its own reader blocks for good,
// holding the whole program in memory, if keys are still queued when that stops.
func forwardKeys(program *tea.Program, in io.Reader, term string) {
	// A program without a reader asks the terminal nothing, so ask for it.
	program.Send(tea.RawMsg{Msg: ansi.RequestBackgroundColor + ansi.RequestModeSynchronizedOutput + ansi.RequestModeUnicodeCore})
	events := make(chan uv.Event)
	go func() {
		defer close(events)
		_ = uv.NewTerminalReader(in, term).StreamEvents(context.Background(), events) // any error is the end of the input
	}()
	for event := range events {
		program.Send(event) // returns at once if the program has stopped
	}
	// Unlike Quit, a key waits its turn behind those that came before it.
	program.Send(tea.KeyPressMsg{Code: 'c', Mod: tea.ModCtrl})
}

// filter sees every message, including sizes that a client reports in its input.
func (l *Listener) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		return l.fitted(ssh.Window{Width: msg.Width, Height: msg.Height})
	case tea.PasteMsg:
		if len(msg.Content) > l.server.Limits.Paste {
			return fmt.Errorf("that paste is too long: the most is %d bytes", l.server.Limits.Paste)
		}
	case tea.SuspendMsg: // it would stop the whole server
		return nil
	}
	return msg
}

// fitted keeps a size within the limits. A terminal that gives none gets 80x24.
func (l *Listener) fitted(window ssh.Window) tea.WindowSizeMsg {
	if window.Width <= 0 || window.Height <= 0 {
		window = ssh.Window{Width: 80, Height: 24}
	}
	return tea.WindowSizeMsg{Width: min(window.Width, l.server.Limits.Width), Height: min(window.Height, l.server.Limits.Height)}
}
