package server

import (
	"context"
	"errors"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/plain"
	"github.com/recess/recess/internal/terminal"
	"github.com/recess/recess/internal/text"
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
		// On a terminal, standard error could overtake the end of the game's screen and vanish with it.
		tell := wish.Errorln
		if _, _, hasPty := session.Pty(); hasPty {
			tell = wish.Println
		}
		tell(session, text.Sentence(text.Clean(err.Error())))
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
