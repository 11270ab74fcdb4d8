package match

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/store"
)

// Watcher is one player's hold on a live game. A spectator is a watcher
// without a seat, and to reconnect is to watch again.
type Watcher struct {
	session *Session
	match   *match
	seat    game.Seat
	room    store.GameID  // to release, if the match is shared
	plan    *catalog.Plan // if the game began in this window
	looked  time.Time     // of the last snapshot; guarded by the match's mutex
	changed chan struct{}
	closed  chan struct{}
	once    sync.Once
}

// watch takes over a hold on the match, if it is a room's.
func (s *Session) watch(m *match, seat game.Seat) *Watcher {
	w := &Watcher{session: s, match: m, seat: seat, changed: make(chan struct{}, 1), closed: make(chan struct{})}
	m.mu.Lock()
	if m.game.Room != "" {
		w.room = m.game.ID
	}
	m.notify()
	m.watchers[w] = struct{}{}
	m.mu.Unlock()
	if !s.track(w) {
		w.Close()
	}
	return w
}

// Close lets go of the game, which stays saved.
func (w *Watcher) Close() {
	w.once.Do(func() {
		close(w.closed)
		w.session.forget(w)
		m := w.match
		m.mu.Lock()
		delete(m.watchers, w)
		m.lastHere[w.seat] = time.Now()
		m.notify()
		m.mu.Unlock()
		if w.room != 0 {
			m.hall.release(w.room)
		}
	})
}

// Wait blocks until there may be something new in [Watcher.Snapshot]. It
// returns false once the watcher is closed. Only a room changes on its own.
func (w *Watcher) Wait() bool {
	var claimable <-chan time.Time
	if wait, ok := w.untilClaimable(); ok {
		claimable = time.After(wait)
	}
	select {
	case <-w.changed:
	case <-claimable:
	case <-w.closed:
		return false
	}
	return true
}

// controls reports whether this watcher moves for a seat: its own in a room,
// and every person's at one keyboard.
func (w *Watcher) controls(g *store.Game, seat game.Seat) bool {
	if seat < 0 || int(seat) >= len(g.Seats) || g.Seats[seat].Level != 0 {
		return false
	}
	return g.Room == "" || (seat == w.seat && g.Seats[seat].Player == w.session.ID())
}

// Play makes a person's move in answer to a snapshot.
func (w *Watcher) Play(seen Snapshot, move game.Move) error {
	return w.match.change(w.session, func(g *store.Game) error {
		if !w.controls(g, seen.Mover) {
			return errors.New("it is not your turn")
		}
		return play(g, seen.Position, game.Play{Seat: seen.Mover, Move: move})
	})
}

// PlayComputer makes every computer move that is due. The game stays unlocked
// while the computer thinks, and a move that has become stale is dropped.
func (w *Watcher) PlayComputer() error {
	m := w.match
	m.thinking.Lock()
	defer m.thinking.Unlock()
	for {
		g := m.current()
		seat, ok := computerDue(&g)
		if !ok || w.isClosed() {
			return nil
		}
		move := game.Play{Seat: seat}
		_ = m.hall.search(nil, func() { // with no deadline it cannot fail
			move.Move = g.Now.SeenBy(seat).Choose(seat, g.Seats[seat].Level, g.Seed.Dice(g.Now.Turn(), seat, game.ForPick))
		})
		err := m.change(w.session, func(now *store.Game) error { return play(now, positionOf(&g), move) })
		if err != nil && !errors.Is(err, ErrStale) {
			return err
		}
	}
}

func computerDue(g *store.Game) (game.Seat, bool) {
	seats := due(g)
	if i := slices.IndexFunc(seats, func(seat game.Seat) bool { return g.Seats[seat].Level != 0 }); i >= 0 {
		return seats[i], true
	}
	return game.Nobody, false
}

func (m *match) current() store.Game {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.game
}

func (w *Watcher) isClosed() bool {
	select {
	case <-w.closed:
		return true
	default:
		return false
	}
}
