package match

import (
	"errors"
	"fmt"
	"slices"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/store"
)

var errFull = errors.New("has no free seat, but you can watch it")

// Rooms lists the open and running rooms. The channel closes when the list changes.
func (s *Session) Rooms() ([]store.Room, <-chan struct{}, error) { return s.hall.listRooms() }

// Host opens a room with this player in the first seat.
func (s *Session) Host(plan catalog.Plan) (*Watcher, error) {
	plan.Level, plan.People, plan.ComputerFirst = game.MinLevel, 1, false
	return s.host(plan, 0, nil)
}

// host seats the player and any computers, and leaves the other seats open.
func (s *Session) host(plan catalog.Plan, seat game.Seat, computers []store.Seat) (*Watcher, error) {
	if err := s.checkLimits(true); err != nil {
		return nil, err
	}
	g, err := deal(plan)
	if err != nil {
		return nil, err
	}
	g.Seats = make([]store.Seat, g.Setup.Seats())
	copy(g.Seats, computers)
	if err := s.sit(&g, seat); err != nil {
		return nil, err
	}
	for range 5 { // a code that is taken fails the save
		g.Room = store.RoomCode(randomCode(roomAlphabet, roomLength))
		if err = s.hall.store.Save(&g); err == nil {
			s.hall.roomsChanged()
			return s.Open(g.ID)
		}
	}
	return nil, err
}

func (s *Session) sit(g *store.Game, seat game.Seat) error {
	player, err := s.enrol()
	g.Seats[seat] = store.Seat{Name: distinct(s.Settings().Name, g.Seats), Player: player}
	return err
}

// Join takes a seat in a room, or takes back this player's own.
func (s *Session) Join(code string) (*Watcher, error) {
	id, err := s.findRoom(code)
	if err != nil {
		return nil, err
	}
	return s.join(id)
}

// JoinOrWatch joins a room or, if it is full, watches it.
func (s *Session) JoinOrWatch(code string) (*Watcher, error) {
	watcher, err := s.Join(code)
	if errors.Is(err, errFull) {
		return s.Watch(code)
	}
	return watcher, err
}

func (s *Session) join(id store.GameID) (*Watcher, error) {
	m, err := s.hall.hold(id)
	if err != nil {
		return nil, err
	}
	var seat game.Seat
	err = m.change(s, func(g *store.Game) error {
		if seat = g.SeatOf(s.ID()); seat != game.Nobody {
			return errUnchanged
		}
		if seat = m.seatFor(s.ID()); seat == game.Nobody {
			return fmt.Errorf("room %s %w", g.Room, errFull)
		}
		if err := s.checkLimits(true); err != nil {
			return err
		}
		return s.sit(g, seat)
	})
	if err != nil {
		s.hall.release(id)
		return nil, err
	}
	return s.watch(m, seat), nil
}

// seatFor prefers the seat kept for this player, and takes none kept for another.
func (m *match) seatFor(player store.PlayerID) game.Seat {
	free := game.Nobody
	for i, seat := range slices.Backward(m.game.Seats) {
		switch keptFor := m.reserved[game.Seat(i)]; {
		case !seat.Open():
		case keptFor == 0:
			free = game.Seat(i)
		case keptFor == player:
			return game.Seat(i)
		}
	}
	return free
}

// Watch follows a room without a seat.
func (s *Session) Watch(code string) (*Watcher, error) {
	id, err := s.findRoom(code)
	if err != nil {
		return nil, err
	}
	m, err := s.hall.hold(id)
	if err != nil {
		return nil, err
	}
	return s.watch(m, game.Nobody), nil
}

// Fill starts a gathering room by putting computers in its open seats.
func (w *Watcher) Fill(level game.Level) error {
	return w.match.change(w.session, func(g *store.Game) error {
		if !w.controls(g, w.seat) || !g.Gathering() || !catalog.Find(g.Setup.Game()).StandIns {
			return errors.New("there is no seat here that a computer can fill")
		}
		added := 0
		for i, seat := range g.Seats {
			if seat.Open() {
				g.Seats[i] = store.Seat{Name: distinct(catalog.RivalName(level, added), g.Seats), Level: level}
				added++
			}
		}
		return nil
	})
}

// rematchRoom opens the next room for the first who asks, and seats the rest in it.
func (w *Watcher) rematchRoom() (*Watcher, error) {
	m := w.match
	m.thinking.Lock() // two who ask at once must end up in one room
	defer m.thinking.Unlock()
	m.mu.Lock()
	g, offered := m.game, m.rematch
	m.mu.Unlock()
	if w.seat == game.Nobody {
		return nil, errors.New("only the players can ask for a rematch")
	}
	if offered != 0 {
		if next, err := w.session.join(offered); !errors.Is(err, store.ErrNoGame) {
			return next, err
		}
	}
	moved := func(seat game.Seat) game.Seat { return (seat + 1) % game.Seat(len(g.Seats)) }
	computers, reserved := make([]store.Seat, len(g.Seats)), map[game.Seat]store.PlayerID{}
	for i, seat := range g.Seats {
		if seat.Person() {
			reserved[moved(game.Seat(i))] = seat.Player
		} else {
			computers[moved(game.Seat(i))] = seat
		}
	}
	plan := catalog.Again(g.Setup)
	next, err := w.session.host(plan, moved(w.seat), computers)
	if err != nil {
		return nil, err
	}
	next.match.mu.Lock()
	next.match.reserved = reserved
	next.match.mu.Unlock()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.rematch = next.room
	m.notify()
	return next, nil
}
