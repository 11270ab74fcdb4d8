package match

import (
	"slices"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/review"
	"github.com/recess/recess/internal/store"
)

// Snapshot is all that one watcher may know of a game: no seed, and nobody
// else's secret pick.
type Snapshot struct {
	ID       store.GameID
	Setup    game.Setup
	State    game.State
	Turns    []game.Turn
	Position Position
	Cast     game.Cast
	Seats    []store.Seat
	// Seat is the watcher's own, and Mover the one it should move for now.
	// Either can be [game.Nobody].
	Seat, Mover game.Seat
	// Due are all the seats with a move to make.
	Due         []game.Seat
	ComputerDue bool
	Winners     game.Winners
	// Result and Why are empty until the game is over.
	Result, Why string
	Assisted    bool
	Stage       int
	// Unsaved is why the latest change could not be saved.
	Unsaved error

	Room      store.RoomCode
	Gathering bool
	// Away are the people whose connection has gone.
	Away     []game.Seat
	Audience int
	CanClaim bool
	// Rematch means that somebody has asked for one.
	Rematch bool
}

// Over reports whether the game has ended.
func (s Snapshot) Over() bool { return s.Winners.Over() }

// Snapshot returns the game as it stands.
func (w *Watcher) Snapshot() Snapshot {
	m := w.match
	m.mu.Lock()
	defer m.mu.Unlock()
	g := &m.game
	snap := Snapshot{
		ID: g.ID, Setup: g.Setup, Turns: g.Turns, Position: positionOf(g), Cast: g.Cast(w.seat), Seats: g.Seats,
		Seat: w.seat, Mover: game.Nobody, Due: due(g), Winners: g.Winners(),
		Assisted: g.Assisted, Stage: g.Stage, Unsaved: m.unsaved, Room: g.Room, Gathering: g.Gathering(),
	}
	for _, seat := range slices.Backward(snap.Due) {
		if w.controls(g, seat) {
			snap.Mover = seat
		}
		snap.ComputerDue = snap.ComputerDue || g.Seats[seat].Level != 0
	}
	snap.State = g.Now.SeenBy(snap.Cast.You)
	snap.Result, snap.Why = review.Ending(*g, snap.Cast)
	if g.Room != "" {
		snap.Away, snap.Audience = m.attendance()
		w.looked = time.Now()
		snap.CanClaim = len(w.overdue(g, w.looked)) > 0
		snap.Rematch = m.rematch != 0
	}
	return snap
}

func (m *match) attendance() (away []game.Seat, audience int) {
	here := map[game.Seat]int{}
	for watcher := range m.watchers {
		here[watcher.seat]++
	}
	for i, seat := range m.game.Seats {
		if seat.Level == 0 && !seat.Open() && here[game.Seat(i)] == 0 {
			away = append(away, game.Seat(i))
		}
	}
	return away, here[game.Nobody]
}
