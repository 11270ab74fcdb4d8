package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"charm.land/ssh"
	"golang.org/x/time/rate"

	"github.com/recess/recess/internal/match"
)

// refusalTime is how long a refused connection has to finish its handshake and hear why.
const refusalTime = 5 * time.Second

var (
	errIdle   = errors.New("you were idle for a long time, so the connection is closing; your games are saved")
	errHungUp = errors.New("the client has gone")
)

type connectionKey struct{}

// connection is one client, which may open several channels.
type connection struct {
	// life ends, with the reason to tell the player, shortly before the connection is closed.
	life    context.Context
	log     *slog.Logger
	refusal error
	// idle is reset by keys only. The library's own idle timeout is also reset by our frames.
	idle     *time.Timer
	input    *rate.Limiter
	channels atomic.Int32

	once   sync.Once
	player *match.Session
}

func (s *Server) connect(ctx ssh.Context, conn net.Conn) net.Conn {
	log := s.Log.With("remote", conn.RemoteAddr().String())
	leave, refusal := s.door.enter(addressOf(conn.RemoteAddr()))
	if refusal != nil {
		log.Warn("refused", "reason", refusal)
	}
	if leave == nil {
		return nil
	}
	life, end := context.WithCancelCause(s.running)
	patience := s.Limits.Idle
	if refusal != nil {
		patience = refusalTime
	}
	c := &connection{
		life: life, log: log, refusal: refusal,
		idle:  time.AfterFunc(patience, func() { end(errIdle) }),
		input: rate.NewLimiter(rate.Limit(s.Limits.InputRate), 60*s.Limits.InputRate),
	}
	ctx.SetValue(connectionKey{}, c)
	// Closing also frees whatever is stuck writing to a client that has stopped reading.
	context.AfterFunc(life, func() {
		select {
		case <-ctx.Done():
		case <-time.After(farewell):
			_ = conn.Close()
		}
	})
	context.AfterFunc(ctx, func() {
		end(errHungUp)
		c.idle.Stop()
		leave()
	})
	return conn
}

// playerFor gives all of a connection's windows one identity, even a guest's.
func (c *connection) playerFor(identify func() *match.Session) *match.Session {
	c.once.Do(func() { c.player = identify() })
	return c.player.Window()
}
