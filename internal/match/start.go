package match

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/text"
)

// Start deals a new game at this keyboard. It is stored with its first move.
func (s *Session) Start(plan catalog.Plan) (*Watcher, error) {
	if err := s.checkLimits(false); err != nil {
		return nil, err
	}
	g, err := deal(plan)
	if err != nil {
		return nil, err
	}
	g.Seats = s.seating(plan, g.Setup.Seats())
	w := s.watch(newMatch(s.hall, g), game.Seat(slices.IndexFunc(g.Seats, store.Seat.Person)))
	w.plan = &plan
	return w, nil
}

// StartStage starts one of the career's beaches, if the player has opened it.
func (s *Session) StartStage(stage int) (*Watcher, error) {
	career := s.Profile().Career
	if stage < 1 || stage > career.Furthest() {
		return nil, fmt.Errorf("that beach is not open yet; win at %s first", catalog.Stages[career.Furthest()-1].Title)
	}
	return s.Start(career.Plan(stage))
}

func deal(plan catalog.Plan) (store.Game, error) {
	g := store.Game{Seed: freshSeed(), Ranked: plan.Ranked(), Stage: plan.Stage, Started: time.Now()}
	if plan.Seed != nil {
		g.Seed = *plan.Seed
	}
	setup, err := plan.Deal(g.Seed)
	if err == nil {
		g.Timeline, err = game.Record{Setup: setup}.Replay()
	}
	if err == nil {
		g.Timeline, err = g.Settle(g.Seed)
	}
	return g, err
}

func freshSeed() game.Seed {
	var seed [8]byte
	_, _ = rand.Read(seed[:]) // it never fails
	return game.Seed(binary.BigEndian.Uint64(seed[:]))
}

func (s *Session) seating(plan catalog.Plan, count int) []store.Seat {
	seats := make([]store.Seat, count)
	for i := range seats {
		seats[i] = store.Seat{Name: fmt.Sprint("Player ", i+1)}
		if i >= plan.People {
			seats[i] = store.Seat{Name: catalog.RivalName(plan.Level, i-plan.People), Level: plan.Level}
		}
	}
	if name := s.Settings().Name; name != "" {
		seats[0].Name = distinct(name, seats[1:])
	}
	if plan.ComputerFirst {
		slices.Reverse(seats)
	}
	return seats
}

// distinct tells apart players who go by one name.
func distinct(name string, others []store.Seat) string {
	stem := []rune(name)
	stem = stem[:min(len(stem), text.MaxName-2)]
	for n := 2; slices.ContainsFunc(others, func(s store.Seat) bool { return s.Name == name }); n++ {
		name = fmt.Sprint(string(stem), " ", n)
	}
	return name
}

func (s *Session) checkLimits(forRoom bool) error {
	limits := s.hall.limits
	if limits.Unfinished == 0 && limits.Rooms == 0 {
		return nil
	}
	games, _ := s.hall.store.Unfinished(s.ID(), -1) // a store that cannot be read cannot fill up either
	if limits.Unfinished > 0 && len(games) >= limits.Unfinished {
		return fmt.Errorf("you have %s; finish or delete one in History", text.Count(len(games), "unfinished game"))
	}
	rooms := slices.DeleteFunc(games, func(g store.Summary) bool { return g.Room == "" })
	if forRoom && limits.Rooms > 0 && len(rooms) >= limits.Rooms {
		return fmt.Errorf("you are in %s; finish or leave one first", text.Count(len(rooms), "room"))
	}
	return nil
}

// Open opens one of this player's games, finished or not.
func (s *Session) Open(id store.GameID) (*Watcher, error) {
	g, seat, err := s.load(id)
	if err != nil {
		return nil, err
	}
	if g.Room == "" {
		return s.watch(newMatch(s.hall, g), seat), nil
	}
	m, err := s.hall.hold(id)
	if err != nil {
		return nil, err
	}
	return s.watch(m, seat), nil
}

// Resume opens an unfinished game: that one, or for 0 the one last played.
func (s *Session) Resume(id store.GameID) (*Watcher, error) {
	if id == 0 {
		latest, ok := s.Latest()
		if !ok {
			return nil, errors.New("there is no unfinished game; start a new one")
		}
		id = latest.ID
	}
	w, err := s.Open(id)
	if err == nil && w.Snapshot().Over() {
		w.Close()
		return nil, fmt.Errorf("game %d is finished; replay or review it instead", id)
	}
	return w, err
}

// TryAgain starts an assisted copy of a game, from before one of its turns
// (counted from 0). The dice are the same, so only different picks help.
func (s *Session) TryAgain(id store.GameID, turn int) (*Watcher, error) {
	old, seat, err := s.load(id)
	switch {
	case err != nil:
		return nil, err
	case old.Room != "" && !old.Winners().Over():
		return nil, ErrLive
	case turn < 0 || turn >= len(old.Turns):
		return nil, fmt.Errorf("game %d has no move %d", id, turn+1)
	}
	if err := s.checkLimits(false); err != nil {
		return nil, err
	}
	g := store.Game{Seed: old.Seed, Assisted: true, Started: time.Now()}
	if g.Timeline, err = old.Until(turn).Replay(); err != nil {
		return nil, err
	}
	if !old.Winners().Over() {
		g.Seed = freshSeed() // the copy must not scout the original's rolls
	}
	for i, was := range old.Seats {
		if game.Seat(i) == seat {
			was.Level = 0
		} else if old.Room != "" && was.Person() { // the other people are not here
			was = store.Seat{Name: distinct(catalog.RivalName(game.MaxLevel, 0), g.Seats), Level: game.MaxLevel}
		}
		g.Seats = append(g.Seats, store.Seat{Name: was.Name, Level: was.Level})
	}
	return s.watch(newMatch(s.hall, g), seat), nil
}

// Rematch starts another game like this one. In a room the seats move round,
// so that somebody else goes first.
func (w *Watcher) Rematch() (*Watcher, error) {
	g := w.match.current()
	switch {
	case !g.Winners().Over():
		return nil, errors.New("the game is not over")
	case g.Room != "":
		return w.rematchRoom()
	case g.Stage != 0:
		return w.session.StartStage(g.Stage)
	case w.plan != nil:
		return w.session.Start(w.plan.Next())
	}
	plan := catalog.Again(g.Setup)
	plan.People, plan.ComputerFirst = g.People(), !g.Seats[0].Person()
	for _, seat := range g.Seats {
		plan.Level = max(plan.Level, seat.Level)
	}
	return w.session.Start(plan)
}
