// Package match runs live games: seats, dice, computer players and watchers.
// Every move of every front end goes through it, and is saved before anybody
// is told. It starts no goroutine.
//
// A [Hall] is one process's games, a [Session] is one player in it, and a
// [Watcher] is that player's hold on one game.
package match

import (
	"errors"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/store"
)

const (
	guestLife  = 30 * 24 * time.Hour
	roomLife   = 24 * time.Hour
	lobbySize  = 200
	searchWait = 3 * time.Second
)

// Limits bound what one hall's players can use. Zero is no limit.
type Limits struct {
	// Rooms and Unfinished are per player.
	Rooms, Unfinished int
	// Searches is how many hints, reviews and computer moves are worked out at once.
	Searches int
	// Name is the most characters in a player's name, up to the usual 24.
	Name int
	// Animations is how many moves may be animated a second, over all players.
	Animations int
	// Patience is how long a player may be away or not move before the game can be claimed.
	Patience time.Duration
}

// Hall is the games of one process. It is safe for concurrent use.
type Hall struct {
	store    *store.Store
	limits   Limits
	kits     []castle.Kit
	searches chan struct{}
	motion   *rate.Limiter

	mu           sync.Mutex
	rooms        map[store.GameID]*match // those that somebody has open
	lobby        []store.Room            // nil when out of date
	lobbyChanged chan struct{}
}

// NewHall returns a hall that saves to the store and offers further kits.
func NewHall(s *store.Store, limits Limits, kits ...castle.Kit) *Hall {
	hall := &Hall{store: s, limits: limits, kits: kits, rooms: map[store.GameID]*match{}, lobbyChanged: make(chan struct{})}
	if limits.Searches > 0 {
		hall.searches = make(chan struct{}, limits.Searches)
	}
	if limits.Animations > 0 {
		hall.motion = rate.NewLimiter(rate.Limit(limits.Animations), limits.Animations)
	}
	return hall
}

// Sweep forgets guests who have stayed away and rooms that never filled.
func (h *Hall) Sweep(now time.Time) (guests int64, err error) {
	defer h.roomsChanged()
	guests, err = h.store.ExpireGuests(now.Add(-guestLife))
	return guests, errors.Join(err, h.store.ExpireRooms(now.Add(-roomLife)))
}

// search does slow work when its turn comes, unless giveUp fires first.
func (h *Hall) search(giveUp <-chan time.Time, work func()) error {
	if h.searches != nil {
		select {
		case h.searches <- struct{}{}:
			defer func() { <-h.searches }()
		case <-giveUp:
			return errors.New("the coach is busy; try again in a moment")
		}
	}
	work()
	return nil
}

// hold returns the one live copy of a room. Each hold needs a release.
func (h *Hall) hold(id store.GameID) (*match, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms[id] == nil {
		g, err := h.store.Load(id)
		if err != nil {
			return nil, err
		}
		h.rooms[id] = newMatch(h, g)
	}
	h.rooms[id].holds++
	return h.rooms[id], nil
}

func (h *Hall) release(id store.GameID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rooms[id].holds--; h.rooms[id].holds == 0 {
		delete(h.rooms, id)
	}
}

func (h *Hall) roomsChanged() {
	h.mu.Lock()
	defer h.mu.Unlock()
	close(h.lobbyChanged)
	h.lobby, h.lobbyChanged = nil, make(chan struct{})
}

// listRooms reads the rooms once for everybody in the lobby.
func (h *Hall) listRooms() (rooms []store.Room, changed <-chan struct{}, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lobby == nil {
		h.lobby, err = h.store.Rooms(lobbySize)
	}
	return h.lobby, h.lobbyChanged, err
}
