package sshd

import (
	"errors"
	"io"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"

	"github.com/recess/recess/internal/server"
	"github.com/recess/recess/internal/server/remote"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/term"
	"github.com/recess/recess/ui"
)

// pastedRoster is the bytes that a teacher may paste at once. It is within what the usual rate of input allows in a minute.
const pastedRoster = 8 << 10

// runScreen takes the place of wish's middleware, which draws on a tick, spins when
// a channel closes before its connection, and believes any size that a client claims.
func (l *Listener) runScreen(v *session.Visit, ch *channel, env term.Env, window ssh.Window, in io.Reader) error {
	limits := &l.server.Limits
	longestPaste := func() int {
		if v.Latest().Account.Identity().Teacher() {
			return max(limits.Paste, pastedRoster)
		}
		return limits.Paste
	}
	client := &remote.Terminal{In: in, Out: ch.raw, LongestPaste: longestPaste, Complaint: func(err error) tea.Msg { return ui.ErrorMsg{Err: err} }}
	program := remote.NewProgram(ch.life, l.config.newModel(ui.Options{Visit: v, ASCII: env.ASCII()}), remote.Window{
		Size:    remote.Size{Width: window.Width, Height: window.Height},
		Largest: remote.Size{Width: limits.Width, Height: limits.Height},
		Profile: env.Profile(),
	}, client)
	ch.resizer.follow(program)
	err := client.Run(program)
	if errors.Is(err, remote.ErrPanic) {
		ch.Log.Error("panic in a view", "error", err)
		return server.ErrCrashed
	}
	return err
}
