// Package visit joins accounts, live games, history and progress together.
// [Services] are what a whole process shares, and a [Visit] is what one front
// end is given: the part of them that one player may reach.
package visit

import (
	"context"
	"log/slog"
	"time"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/account"
	"github.com/recess/recess/internal/autosave"
	"github.com/recess/recess/internal/code"
	"github.com/recess/recess/internal/history"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/progress"
	"github.com/recess/recess/internal/quota"
)

const guestLife = 30 * 24 * time.Hour

// Store is all that the services need of a database.
type Store interface {
	account.Store
	match.Store
	history.Store
	progress.Store
	progress.StarStore
	progress.TourStore
	progress.DailyStore
	ExpireGuests(ctx context.Context, lastSeenBefore time.Time) (int64, error)
	// Size is the database's size in bytes. It must not wait for the disk.
	Size() int64
	// Check says why what has been saved can no longer be relied on, or returns nil.
	Check() error
}

// Limits bound what remote players can use. The zero value has none.
type Limits struct {
	Games   match.Limits
	Storage quota.Limits
	// Name is the most characters in a player's name.
	Name int
}

// Config adjusts the services. The zero value suits a local player.
type Config struct {
	Limits Limits
	// Kits are offered beside the built-in ones.
	Kits []castle.Kit
	Log  *slog.Logger
	// Unsaved, if set, is why the store is only in memory. Players are told.
	Unsaved error
}

// Services are one process's players and games.
type Services struct {
	// Games is every live game.
	Games *match.Registry

	config      Config
	store       Store
	saver       *autosave.Saver
	quota       *quota.Quota
	accounts    *account.Directory
	careers     *match.Listener
	leaderboard *progress.Leaderboard
}

// NewServices returns services that save to a store. They read nothing until they are used.
func NewServices(store Store, config Config) *Services {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	s := &Services{config: config, store: store}
	s.saver = autosave.New(config.Log)
	s.quota = quota.New(config.Limits.Storage, store.Size)
	s.Games = match.NewRegistry(store, s.saver, config.Limits.Games, config.Log)
	s.accounts = account.NewDirectory(store, s.saver, s.Games, config.Limits.Name)
	s.careers = progress.FollowCareers(s.Games, s.accounts, config.Log)
	s.leaderboard = progress.NewLeaderboard(store, s.Games)
	return s
}

// Close tries once more to save whatever is unsaved. Its error is why something has been lost.
func (s *Services) Close(ctx context.Context) error {
	s.Games.Close()
	if err := s.saver.Close(ctx); err != nil {
		return err
	}
	return s.store.Check()
}

// Sweep forgets guests who have stayed away, and returns how many.
func (s *Services) Sweep(ctx context.Context, now time.Time) (int64, error) {
	s.quota.Sweep()
	return s.store.ExpireGuests(ctx, now.Add(-guestLife))
}

// Local starts the visit of whoever runs Recess on this machine. It lasts until
// it is closed or the context ends.
func (s *Services) Local(ctx context.Context) *Visit {
	connection := &Connection{services: s, account: s.accounts.Local(ctx), guard: &code.Guard{}}
	return connection.Visit(ctx)
}

// Credentials are what a remote player has proved, and where from.
type Credentials struct {
	// Key is their public key in its wire form, or nil for a guest.
	Key []byte
	// Certificate is the one that the key came in, if any.
	Certificate []byte
	// Name is only a suggestion.
	Name    string
	Address string
}

// Connection is one signed-in connection, which may have several windows.
type Connection struct {
	services  *Services
	account   *account.Account
	allowance quota.Allowance
	guard     *code.Guard
	online    bool
}

// SignIn signs a remote player in. Close the connection when they have gone.
func (s *Services) SignIn(ctx context.Context, credentials Credentials) *Connection {
	c := &Connection{services: s, allowance: s.quota.For(credentials.Address), guard: &code.Guard{}, online: true}
	arrival := account.Arrival{Name: credentials.Name, Allowance: c.allowance, Guard: c.guard}
	if credentials.Key == nil {
		c.account = s.accounts.Guest(arrival)
	} else {
		c.account = s.accounts.Member(ctx, credentials.Key, credentials.Certificate, arrival)
	}
	return c
}

// Close signs the player out.
func (c *Connection) Close() { c.account.Close() }

// Visit starts one window's visit. It lasts until it is closed or the context ends.
func (c *Connection) Visit(ctx context.Context) *Visit {
	s := c.services
	games := s.Games.Player(match.Visitor{Account: c.account, Allowance: c.allowance, Guard: c.guard})
	v := &Visit{
		Account:     c.account,
		Games:       games,
		History:     history.New(s.store, s.Games, c.account, games),
		Leaderboard: s.leaderboard,
		Touring:     progress.NewTouring(s.store, c.account, games),
		Daily:       progress.NewDaily(s.store, c.account, games),
		Online:      c.online,
		services:    s,
		grader:      progress.NewGrader(s.store, games),
	}
	v.life, v.end = context.WithCancel(ctx)
	// The seats are given up as soon as the window is, even if its front end is stuck.
	context.AfterFunc(v.life, games.Close)
	return v
}
