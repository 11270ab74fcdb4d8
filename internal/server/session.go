package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"charm.land/wish/v2"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/plain"
	"github.com/recess/recess/internal/terminal"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui"
)

var errCrashed = errors.New("something went wrong on the server; your games are saved")

// handle runs one window to its end, and gives the client a reason and a status.
func (s *Server) handle(session ssh.Session) {
	ch, began := session.Context().(channelContext).channel, time.Now()
	err := s.run(session, ch)
	status := 0
	if _, wrongCall := errors.AsType[usageError](err); wrongCall {
		status = 2
	} else if err != nil && !errors.Is(err, errStopping) && !errors.Is(err, errIdle) && !errors.Is(err, errHungUp) {
		status = 1
	}
	ch.log.Info("session ended", "user", text.Name(session.User()), "guest", session.PublicKey() == nil,
		"seconds", int(time.Since(began).Seconds()), "status", status, "reason", err)
	if err != nil {
		wish.Errorln(session, text.Sentence(text.Clean(err.Error())))
	}
	_ = session.Exit(status)
}

func (s *Server) run(session ssh.Session, ch *channel) error {
	switch {
	case ch.refusal != nil:
		return ch.refusal
	case ch.overfullEnv.Load():
		return errEnvironment
	}
	player := ch.playerFor(func() *match.Session { return s.identify(session) })
	defer player.Close()
	// The seat is given up as soon as the window is, even if its program is stuck.
	defer context.AfterFunc(ch.life, player.Close)()
	visit, err := readCommand(player, session.Command())
	if err != nil {
		return err
	}
	ch.log.Info("session began", "user", text.Name(session.User()), "player", player.ID())

	input := meteredInput{session, ch}
	pty, _, hasPty := session.Pty()
	env := terminal.Env(append(session.Environ(), "TERM="+pty.Term))
	switch {
	case !hasPty:
		err = plain.Run(visit, plain.Terminal{In: input, Out: session})
	case env.Dumb():
		err = plain.Run(visit, plain.Terminal{In: &cookedInput{raw: input, echo: session}, Out: session})
	default:
		err = s.runScreen(visit, ch, env, pty.Window, input, session)
	}
	if code := player.ReturnCode(); code != "" && player.ID() != 0 {
		wish.Println(session, "To get your games back, choose Return code next time and enter", code)
	}
	if cause := context.Cause(ch.life); cause != nil {
		return cause
	}
	return err
}

// runScreen stands in for wish's middleware, which spins when a channel closes
// before its connection, and believes any size that a client claims.
func (s *Server) runScreen(visit match.Visit, ch *channel, env terminal.Env, window ssh.Window, in io.Reader, out io.Writer) error {
	first := s.fitted(window)
	program := tea.NewProgram(s.newModel(ui.Options{Visit: &visit, ASCII: env.ASCII()}), append(env.Options(),
		tea.WithContext(ch.life), tea.WithInput(hangUpAtEnd{in, ch}), tea.WithOutput(out), tea.WithWindowSize(first.Width, first.Height),
		tea.WithoutSignalHandler(), tea.WithFilter(s.filter))...)
	go func() {
		for {
			select {
			case window := <-ch.resized:
				program.Send(tea.WindowSizeMsg{Width: window.Width, Height: window.Height})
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
