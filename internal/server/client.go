package server

import (
	"context"
	"log/slog"
	"net"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/recess/recess/internal/visit"
)

// refusalTime is how long a refused connection has to finish its handshake and hear why.
const refusalTime = 5 * time.Second

// Client is one connection, which may open several windows.
type Client struct {
	// Life ends, with the reason to tell the player, shortly before the connection is closed.
	Life context.Context
	Log  *slog.Logger
	// Refusal, if set, is all that the client is to be told.
	Refusal error

	server  *Server
	address string
	// idle is reset by input only, and never by what the server sends.
	idle  *time.Timer
	input *rate.Limiter

	signingIn sync.Once
	player    *visit.Connection
}

// Admit counts a new connection, which lasts until connected ends. It returns
// nil for one that is to be closed unanswered.
func (s *Server) Admit(connected context.Context, conn net.Conn) *Client {
	c := &Client{
		Log:     s.Log.With("remote", conn.RemoteAddr().String()),
		server:  s,
		address: addressOf(conn.RemoteAddr()),
		input:   rate.NewLimiter(rate.Limit(s.Limits.InputRate), 60*s.Limits.InputRate),
	}
	leave, refusal := s.admission.enter(c.address)
	patience := s.Limits.Idle
	if refusal != nil {
		c.Log.Warn("refused", "reason", refusal)
		c.Refusal = refusal
		patience = refusalTime
	}
	if leave == nil {
		return nil
	}
	life, end := context.WithCancelCause(s.running)
	c.Life = life
	c.idle = time.AfterFunc(patience, func() { end(ErrIdle) })

	// Closing also frees whatever is stuck writing to a client that has stopped reading.
	context.AfterFunc(life, func() {
		select {
		case <-connected.Done():
		case <-time.After(farewellTime):
			_ = conn.Close()
		}
	})
	context.AfterFunc(connected, func() {
		end(ErrHungUp)
		c.idle.Stop()
		c.signOut()
		leave()
	})
	return c
}

// Typed counts some bytes of input as a sign of life, and against the client's rate.
func (c *Client) Typed(bytes int) error {
	if !c.input.AllowN(time.Now(), bytes) {
		return ErrFlood
	}
	if bytes > 0 {
		c.idle.Reset(c.server.Limits.Idle)
	}
	return nil
}

// Visit starts one window's visit, which lasts until it is closed or the context
// ends. The first window signs the client in, so they all have one identity, even a guest's.
func (c *Client) Visit(ctx context.Context, credentials visit.Credentials) (*visit.Visit, error) {
	c.signingIn.Do(func() {
		credentials.Address = c.address
		c.player = c.server.Services.SignIn(c.Life, credentials)
	})
	if c.player == nil {
		return nil, ErrHungUp
	}
	return c.player.Visit(ctx), nil
}

func (c *Client) signOut() {
	c.signingIn.Do(func() {}) // this waits for a sign-in in progress, and prevents a later one
	if c.player != nil {
		c.player.Close()
	}
}
