// Package server hosts Recess over SSH: connections, identity and limits.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/ui"
)

const (
	// farewell is how long a client gets to read its last message.
	farewell   = 2 * time.Second
	sweepEvery = time.Hour
)

var errStopping = errors.New("the server is stopping; your games are saved, so come back soon")

// Config is what the host has chosen.
type Config struct {
	// Folder is the data folder, where the host key is kept.
	Folder string
	// AuthorizedKeys, if set, is the file of the only keys that may come in.
	AuthorizedKeys string
	Kits           []castle.Kit
	Limits         Limits
	Log            *slog.Logger

	newModel func(ui.Options) tea.Model // ui.New, unless a test needs a view that panics
}

// Server is Recess over SSH.
type Server struct {
	Config
	hall *match.Hall
	ssh  *ssh.Server
	door door

	// running ends, with the reason to tell the players, when the server stops.
	running context.Context
	stop    context.CancelCauseFunc
}

// New makes a server, and its host key if there is none yet.
func New(s *store.Store, config Config) (*Server, error) {
	if config.newModel == nil {
		config.newModel = ui.New
	}
	server := &Server{
		Config: config, hall: match.NewHall(s, config.Limits.Limits, config.Kits...),
		door: door{limits: config.Limits, byAddress: map[string]int{}},
	}
	server.running, server.stop = context.WithCancelCause(context.Background())
	auth, err := server.authentication()
	if err != nil {
		return nil, err
	}
	// The key has a folder of its own, because wish makes that folder private.
	keyPath := filepath.Join(config.Folder, "ssh", "host_ed25519")
	if server.ssh, err = wish.NewServer(wish.WithHostKeyPath(keyPath), auth); err != nil {
		return nil, fmt.Errorf("cannot use the host key %s: %w", keyPath, err)
	}
	server.ssh.Handler = server.handle
	server.ssh.HandshakeTimeout = config.Limits.Handshake
	server.ssh.ConnCallback = server.connect
	// Sessions are the only channels, and there are no subsystems or global
	// requests: so no file transfer and no forwarding.
	server.ssh.ChannelHandlers = map[string]ssh.ChannelHandler{"session": server.openChannel}
	server.ssh.SubsystemHandlers = map[string]ssh.SubsystemHandler{}
	server.ssh.RequestHandlers = map[string]ssh.RequestHandler{}
	return server, nil
}

// Fingerprint is the host key's, as a client shows it on first connecting.
func (s *Server) Fingerprint() string {
	return gossh.FingerprintSHA256(s.ssh.HostSigners[0].PublicKey())
}

// Serve accepts players until the context ends, and then tells them and returns.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	s.Log.Info("listening", "address", listener.Addr().String(), "private", s.AuthorizedKeys != "")
	var background sync.WaitGroup
	background.Go(s.sweep)
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()

	err := s.ssh.Serve(listener)
	if ctx.Err() != nil {
		err = nil
	}
	s.stop(errStopping)
	s.door.awaitEmpty(2 * farewell)
	background.Wait()
	s.Log.Info("stopped")
	return err
}

func (s *Server) sweep() {
	for {
		if guests, err := s.hall.Sweep(time.Now()); err != nil {
			s.Log.Error("sweep failed", "error", err)
		} else if guests > 0 {
			s.Log.Info("guests expired", "count", guests)
		}
		select {
		case <-time.After(sweepEvery):
		case <-s.running.Done():
			return
		}
	}
}
