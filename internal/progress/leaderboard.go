package progress

import (
	"context"
	"slices"
	"sync"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
)

const leaderboardSize = 100

// Store is where the standings are kept.
type Store interface {
	Leaderboard(ctx context.Context, most int) (model.Leaderboard, error)
}

// Leaderboard is a server's best players. It is safe for concurrent use.
type Leaderboard struct {
	store Store

	mu     sync.Mutex
	latest *edition
}

// edition is the standings from one counted result until the next.
type edition struct {
	// read reads the store at most once, however many people are looking.
	read     func() (model.Leaderboard, error)
	outdated chan struct{}
}

// Reading is the standings at one time.
type Reading struct {
	model.Leaderboard
	edition *edition
}

// NewLeaderboard returns a leaderboard that follows a registry's games.
func NewLeaderboard(store Store, games *match.Registry) *Leaderboard {
	l := &Leaderboard{store: store}
	l.latest = l.newEdition()
	match.Listen(games, l.gameFinished)
	return l
}

// Read always asks the store, so that it also shows new names and deleted games.
func (l *Leaderboard) Read(ctx context.Context) (Reading, error) {
	current := l.current()
	board, err := l.store.Leaderboard(ctx, leaderboardSize)
	return Reading{board, current}, err
}

// Next waits until a result has counted since a reading, and returns the latest standings.
func (l *Leaderboard) Next(ctx context.Context, after Reading) (Reading, error) {
	select {
	case <-after.edition.outdated:
	case <-ctx.Done():
		return after, ctx.Err()
	}
	current := l.current()
	board, err := current.read()
	return Reading{board, current}, err
}

func (l *Leaderboard) current() *edition {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.latest
}

func (l *Leaderboard) newEdition() *edition {
	// The read is shared, so no one reader's context may end it.
	read := func() (model.Leaderboard, error) { return l.store.Leaderboard(context.Background(), leaderboardSize) }
	return &edition{read: sync.OnceValues(read), outdated: make(chan struct{})}
}

func (l *Leaderboard) gameFinished(finished match.Finished) {
	counted := slices.ContainsFunc(finished.Results, func(r model.Result) bool { return r.Counts })
	if !finished.Stored || !counted {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.latest.outdated)
	l.latest = l.newEdition()
}
