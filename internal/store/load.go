package store

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
)

// ErrNoGame means that there is no such game, or none that the asker may see.
var ErrNoGame = errors.New("there is no such game")

// Load reads a game and runs it through the rules.
func (s *Store) Load(id GameID) (g Game, err error) {
	err = s.read(func(t *tx) { g = t.load(id) })
	return g, err
}

func (t *tx) load(id GameID) Game {
	var (
		g             = Game{ID: id}
		name          game.Name
		setup         []byte
		rules         int
		seed, started int64
	)
	if !t.query(`SELECT game, rules, setup, seed, ranked, imported, stage, coalesce(room, ''), started, assisted, undos, revision
		FROM games WHERE id = ?`, id).one(&name, &rules, &setup, &seed, &g.Ranked, &g.Imported, &g.Stage, &g.Room,
		&started, &g.Assisted, &g.Undos, &g.revision) {
		t.fail(ErrNoGame)
		return Game{}
	}
	g.Seed, g.Started, g.Seats = game.Seed(seed), time.UnixMilli(started), t.seats(id)
	var play game.Play
	t.query(`SELECT seat, move FROM moves WHERE game = ? ORDER BY number`, id).
		each(func() { g.stored = append(g.stored, play) }, &play.Seat, &play.Move)
	g.seated = slices.Clone(g.Seats)

	record := game.Record{Plays: g.stored}
	var err error
	if record.Setup, err = catalog.DecodeSetup(name, rules, setup); err == nil {
		g.Timeline, err = record.Replay()
	}
	if err == nil && len(g.Seats) != record.Setup.Seats() {
		err = errors.New("a seat is missing")
	}
	if err != nil {
		t.fail(fmt.Errorf("game %d cannot be opened: %w", id, err))
	}
	return g
}

func (t *tx) seats(id GameID) (seats []Seat) {
	var seat Seat
	t.query(`SELECT name, level, coalesce(player, 0), gone FROM seats WHERE game = ? ORDER BY seat`, id).
		each(func() { seats = append(seats, seat) }, &seat.Name, &seat.Level, &seat.Player, &seat.Gone)
	return seats
}
