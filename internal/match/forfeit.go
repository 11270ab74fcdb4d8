package match

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/store"
)

const standInLevel game.Level = 3

// Resign gives up this player's seat in a room. Before the game starts that
// only frees the seat, and the last to leave closes the room.
func (w *Watcher) Resign() error {
	return w.match.change(w.session, func(g *store.Game) error {
		if g.Room == "" || !w.controls(g, w.seat) || g.Winners().Over() {
			return errors.New("you have no game here to resign")
		}
		playing := func(s store.Seat) bool { return s.Level == 0 && !s.Open() && s.Gone == "" }
		seat := &g.Seats[w.seat]
		if g.Gathering() {
			if *seat = (store.Seat{}); !slices.ContainsFunc(g.Seats, playing) {
				return w.match.closeRoom()
			}
			return nil
		}
		seat.Gone = store.Resigned
		if len(g.Seats) > 2 && slices.ContainsFunc(g.Seats, playing) {
			seat.Level = standInLevel
		}
		return nil
	})
}

func (m *match) closeRoom() error {
	if err := m.hall.store.CloseRoom(m.game.ID); err != nil {
		return err
	}
	m.hall.roomsChanged()
	return errUnchanged
}

// Claim wins the game from a player who has kept this one waiting too long,
// or hands their seat to a computer if the game allows.
func (w *Watcher) Claim() error {
	return w.match.change(w.session, func(g *store.Game) error {
		overdue := w.overdue(g, time.Now())
		if len(overdue) == 0 {
			return errors.New("nobody has kept you waiting long enough to claim the game")
		}
		for _, seat := range overdue {
			g.Seats[seat].Gone = store.TimedOut
			if catalog.Find(g.Setup.Game()).StandIns {
				g.Seats[seat].Level = standInLevel
			}
		}
		return nil
	})
}

// deadlines says when each rival's time is up: counted from when they left,
// or from the start of the turn if this player is waiting on their move.
// The caller holds the match's mutex.
func (w *Watcher) deadlines(g *store.Game) map[game.Seat]time.Time {
	m, movers := w.match, due(g)
	patience := m.hall.limits.Patience
	if g.Room == "" || patience == 0 || len(movers) == 0 || !w.controls(g, w.seat) {
		return nil
	}
	deadlines := map[game.Seat]time.Time{}
	away, _ := m.attendance()
	for _, seat := range away {
		deadlines[seat] = m.lastHere[seat].Add(patience)
	}
	for _, seat := range movers {
		slow := m.turnBegan.Add(patience)
		if left, gone := deadlines[seat]; g.Seats[seat].Level == 0 && !slices.Contains(movers, w.seat) && (!gone || slow.Before(left)) {
			deadlines[seat] = slow
		}
	}
	return deadlines
}

func (w *Watcher) overdue(g *store.Game, now time.Time) []game.Seat {
	deadlines := w.deadlines(g)
	maps.DeleteFunc(deadlines, func(_ game.Seat, deadline time.Time) bool { return deadline.After(now) })
	return slices.Sorted(maps.Keys(deadlines))
}

// untilClaimable is the time left until the first deadline that this watcher
// has not yet been shown as passed.
func (w *Watcher) untilClaimable() (time.Duration, bool) {
	w.match.mu.Lock()
	defer w.match.mu.Unlock()
	deadlines := slices.Collect(maps.Values(w.deadlines(&w.match.game)))
	deadlines = slices.DeleteFunc(deadlines, func(deadline time.Time) bool { return !deadline.After(w.looked) })
	if len(deadlines) == 0 {
		return 0, false
	}
	return time.Until(slices.MinFunc(deadlines, time.Time.Compare)), true
}
