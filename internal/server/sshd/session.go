package sshd

import (
	"context"
	"errors"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"

	"github.com/recess/recess/internal/code"
	"github.com/recess/recess/internal/plain"
	"github.com/recess/recess/internal/server"
	"github.com/recess/recess/internal/terminal"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/internal/visit"
)

// handle runs one window to its end, and gives the client a reason and a status.
func (l *Listener) handle(session ssh.Session) {
	ch := session.Context().(channelContext).channel
	began := time.Now()
	user := text.Name(code.Redact(session.User()))
	v, reason := begin(session, ch)
	if reason == nil {
		ch.Log.Info("session began", "user", user, "player", v.Account.Profile().ID)
		reason = l.runFrontEnd(v, session, ch)
	}
	if v != nil {
		v.Close()
	}
	if cause := context.Cause(ch.life); cause != nil && v != nil {
		reason = cause
	}
	status := server.ExitStatus(reason)
	ch.Log.Info("session ended", "user", user, "guest", session.PublicKey() == nil,
		"seconds", int(time.Since(began).Seconds()), "status", status, "reason", server.ForLog(reason))
	sayFarewell(session, v, reason)
	_ = session.Exit(status)
}

// begin signs the player in and does their command. The visit is nil if they were turned away before that.
func begin(session ssh.Session, ch *channel) (*visit.Visit, error) {
	switch {
	case ch.Refusal != nil:
		return nil, ch.Refusal
	case ch.overfullEnv.Load():
		return nil, errEnvironment
	}
	command, err := server.ReadCommand(session.Command())
	if err != nil {
		return nil, err
	}
	credentials := credentialsOf(session)
	credentials.Code = command.Code
	v, err := ch.Visit(ch.life, credentials)
	if errors.Is(err, server.ErrNeedsCode) {
		v, err = askForCode(session, ch)
	}
	if err != nil {
		return nil, err
	}
	return v, command.Open(v)
}

// runFrontEnd runs the front end that suits the client's terminal.
func (l *Listener) runFrontEnd(v *visit.Visit, session ssh.Session, ch *channel) error {
	input := meteredInput{session, ch}
	pty, _, hasPty := session.Pty()
	env := terminal.Env(append(session.Environ(), "TERM="+pty.Term))
	switch {
	case !hasPty:
		return plain.Run(v, plain.Terminal{In: input, Out: session})
	case env.Dumb():
		return plain.Run(v, plain.Terminal{In: &cookedInput{raw: input, echo: session}, Out: session})
	}
	return l.runScreen(v, ch, env, pty.Window, input)
}

func sayFarewell(session ssh.Session, v *visit.Visit, reason error) {
	farewell := server.Farewell(v, reason)
	if farewell.Reminder != "" {
		wish.Println(session, farewell.Reminder)
	}
	// On a terminal, standard error could overtake the end of the game's screen and vanish with it.
	say := wish.Errorln
	if _, _, hasPty := session.Pty(); hasPty {
		say = wish.Println
	}
	for _, line := range farewell.Trouble {
		say(session, line)
	}
}
