package match

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/store"
)

// ErrStale refuses a move that answers a position that has passed.
var ErrStale = errors.New("the game had moved on, so that move was not made; here is where it stands")

var errGone = errors.New("this game has been deleted or closed")

// errUnchanged is how an edit succeeds with nothing to save or tell.
var errUnchanged = errors.New("nothing to change")

// match is one live game. A room's match is shared by all who have it open.
// Any other game has one for each window, kept honest by the store.
type match struct {
	hall  *Hall
	holds int // guarded by the hall's mutex

	thinking sync.Mutex // so that two watchers do not both work out a computer's move

	mu       sync.Mutex
	game     store.Game
	unsaved  error
	watchers map[*Watcher]struct{}
	// The rest matter only in a room.
	turnBegan time.Time
	lastHere  map[game.Seat]time.Time
	reserved  map[game.Seat]store.PlayerID
	rematch   store.GameID
}

func newMatch(hall *Hall, g store.Game) *match {
	m := &match{hall: hall, game: g, watchers: map[*Watcher]struct{}{}, turnBegan: time.Now(), lastHere: map[game.Seat]time.Time{}}
	for seat := range g.Seats {
		m.lastHere[game.Seat(seat)] = m.turnBegan
	}
	return m
}

// change edits a copy of the game, saves it, and only then lets anybody see it.
// If another window saved first, it catches up and tries the edit on that.
func (m *match) change(by *Session, edit func(*store.Game) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for {
		next := m.game
		next.Seats = slices.Clone(next.Seats)
		if err := edit(&next); errors.Is(err, errUnchanged) {
			return nil
		} else if err != nil {
			return err
		}
		err := m.save(by, &next)
		if !errors.Is(err, store.ErrStale) {
			m.unsaved = err // play goes on, and the next save catches up
			m.publish(next)
			return nil
		}
		latest, err := m.hall.store.Load(next.ID)
		if errors.Is(err, store.ErrNoGame) {
			return errGone
		} else if err != nil {
			return err
		}
		m.publish(latest)
	}
}

// save leaves out a game in which nothing has happened that a player would miss.
func (m *match) save(by *Session, g *store.Game) error {
	if g.ID == 0 {
		if len(g.Turns) == 0 && !slices.ContainsFunc(g.Pending(), g.ByPerson) {
			return nil
		}
		player, err := by.enrol()
		if err != nil {
			return err
		}
		g.Seats[slices.IndexFunc(g.Seats, store.Seat.Person)].Player = player
	}
	return m.hall.store.Save(g)
}

func (m *match) publish(next store.Game) {
	before := m.game
	m.game = next
	if next.Now.Turn() != before.Now.Turn() || before.Gathering() {
		m.turnBegan = time.Now()
	}
	if next.Room != "" && (next.Winners().Over() || !slices.Equal(next.Seats, before.Seats)) {
		m.hall.roomsChanged()
	}
	m.notify()
}

// notify never blocks: a slow watcher finds one signal, and reads the latest state.
func (m *match) notify() {
	for watcher := range m.watchers {
		select {
		case watcher.changed <- struct{}{}:
		default:
		}
	}
}

// due lists the seats that have a move to make.
func due(g *store.Game) (seats []game.Seat) {
	if g.Gathering() || g.Winners().Over() {
		return nil
	}
	for seat := range game.Seat(len(g.Seats)) {
		if len(g.Now.Moves(seat)) > 0 {
			seats = append(seats, seat)
		}
	}
	return seats
}

// Position names a moment in a game, so that a move can say what it answers.
type Position struct{ turn, undos int }

func positionOf(g *store.Game) Position { return Position{g.Now.Turn(), g.Undos} }

// play is the one way that a move gets into a game.
func play(g *store.Game, at Position, move game.Play) (err error) {
	if at != positionOf(g) || !slices.Contains(due(g), move.Seat) {
		return ErrStale
	}
	g.Timeline, err = g.Play(move, g.Seed)
	return err
}
