package store

import (
	"strings"
	"time"

	"github.com/recess/recess/game"
)

// Room is an open or running game, as the lobby lists it.
type Room struct {
	ID    GameID
	Code  RoomCode
	Game  game.Name
	Seats []Seat
}

// Free counts the open seats.
func (r Room) Free() int { return len(r.Seats) - len(r.names()) }

// Players lists who is seated.
func (r Room) Players() string { return strings.Join(r.names(), ", ") }

func (r Room) names() (names []string) {
	for _, seat := range r.Seats {
		if !seat.Open() {
			names = append(names, seat.Name)
		}
	}
	return names
}

// Rooms lists the unfinished rooms, the one last active first.
func (s *Store) Rooms(most int) (rooms []Room, err error) {
	err = s.read(func(t *tx) {
		var room Room
		t.query(`SELECT id, room, game FROM games WHERE room IS NOT NULL AND NOT finished ORDER BY updated DESC LIMIT ?`, most).
			each(func() { rooms = append(rooms, room) }, &room.ID, &room.Code, &room.Game)
		for i := range rooms {
			rooms[i].Seats = t.seats(rooms[i].ID)
		}
	})
	return rooms, err
}

// FindRoom returns the unfinished game with that code, or 0.
func (s *Store) FindRoom(code RoomCode) (id GameID, err error) {
	err = s.read(func(t *tx) {
		t.query(`SELECT id FROM games WHERE room = ? AND room IS NOT NULL AND NOT finished`, code).one(&id)
	})
	return id, err
}

// CloseRoom deletes a room that never started.
func (s *Store) CloseRoom(id GameID) error {
	return s.write(func(t *tx) { t.exec(`DELETE FROM games WHERE id = ?`, id) })
}

// ExpireRooms deletes the rooms that have waited for players since before a time.
func (s *Store) ExpireRooms(before time.Time) error {
	return s.write(func(t *tx) {
		t.exec(`DELETE FROM games WHERE room IS NOT NULL AND NOT finished AND updated < ?
			AND EXISTS (SELECT 1 FROM seats WHERE game = games.id AND name = '')`, before.UnixMilli())
	})
}
