package server

import (
	"context"
	"errors"
	"fmt"
	"io"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/terminal"
	"github.com/recess/recess/ui"
)

// runScreen stands in for wish's middleware, which spins when a channel closes
// before its connection, and believes any size that a client claims.
func (s *Server) runScreen(visit match.Visit, ch *channel, env terminal.Env, window ssh.Window, in io.Reader, out io.Writer) error {
	first := s.fitted(window)
	program := tea.NewProgram(s.newModel(ui.Options{Visit: &visit, ASCII: env.ASCII()}), append(env.Options(),
		tea.WithContext(ch.life), tea.WithInput(nil), tea.WithOutput(out), tea.WithWindowSize(first.Width, first.Height),
		tea.WithoutSignalHandler(), tea.WithFilter(s.filter))...)
	go feed(program, in, env.Get("TERM"))
	go func() {
		for {
			select {
			case window := <-ch.resized:
				program.Send(s.fitted(window))
			case <-ch.life.Done():
				return
			}
		}
	}()
	_, err := program.Run()
	if errors.Is(err, tea.ErrProgramPanic) {
		ch.log.Error("panic in a view")
		return errCrashed
	}
	return err
}

// feed reads the keys in Bubble Tea's place. Its own reader blocks for good,
// holding the whole program in memory, if keys are still queued when that stops.
func feed(program *tea.Program, in io.Reader, term string) {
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
	program.Quit()
}

// filter sees every message, including sizes that a client reports in its input.
func (s *Server) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		return s.fitted(ssh.Window{Width: msg.Width, Height: msg.Height})
	case tea.PasteMsg:
		if len(msg.Content) > s.Limits.Paste {
			return fmt.Errorf("that paste is too long: the most is %d bytes", s.Limits.Paste)
		}
	case tea.SuspendMsg: // it would stop the whole server
		return nil
	}
	return msg
}

// fitted keeps a size within the limits. A terminal that gives none gets 80x24.
func (s *Server) fitted(window ssh.Window) tea.WindowSizeMsg {
	if window.Width <= 0 || window.Height <= 0 {
		window = ssh.Window{Width: 80, Height: 24}
	}
	return tea.WindowSizeMsg{Width: min(window.Width, s.Limits.Width), Height: min(window.Height, s.Limits.Height)}
}
