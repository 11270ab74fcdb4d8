package class

import (
	"sync"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
)

// leg is one game of a pair. The zero leg has not been seated, or was stopped before its end.
type leg struct {
	// room is set while it is going on.
	room     model.RoomCode
	finished bool
	// statuses are by seat.
	statuses [2]model.Status
}

type legs map[model.Fixture]leg

func legsOf(seats []model.SetSeat) legs {
	all := legs{}
	for _, seat := range seats {
		l := all[seat.Fixture]
		switch {
		case seat.Fixture == 0 || seat.Closed:
			continue
		case seat.Ended:
			l.finished = true
			l.statuses[seat.Seat] = seat.Status
		default:
			l.room = seat.Room
		}
		all[seat.Fixture] = l
	}
	return all
}

// due returns the game that a pair has to play next, or false if it has no more.
func (l legs) due(pair model.Pair) (int, bool) {
	for number := range model.Legs {
		if pair.Ruling == nil && !l[pair.Fixture(number)].finished {
			return number, true
		}
	}
	return 0, false
}

// points are each of a pair's players' so far.
func (l legs) points(pair model.Pair) (points [2]model.HalfPoints) {
	if pair.Ruling != nil {
		return *pair.Ruling
	}
	for number := range model.Legs {
		for seat, status := range l[pair.Fixture(number)].statuses {
			points[(seat+number)%2] += model.HalfPointsFor(status)
		}
	}
	return points
}

// seating is a game that is to be begun.
type seating struct {
	plan     catalog.Plan
	entrants []match.Entrant
}

// seatTournament makes the rooms agree with the tournament: it begins each game that is due, and stops each that
// is not. It is the only way that either happens, so a round, a result, an undo and a restart all end the same.
func (s *School) seatTournament(id model.ClassID) {
	var room *classroom
	s.in(id, func(found *classroom) {
		if s.serving {
			room = found
		}
	})
	if room == nil {
		return
	}
	room.seating.Lock()
	defer room.seating.Unlock()
	var begin []seating
	var stop legs
	s.in(id, func(*classroom) { begin, stop = room.seatingPlan() })

	// Each waits for the disk, so they go together and share its syncs.
	var work sync.WaitGroup
	for fixture, l := range stop {
		work.Go(func() { s.games.CloseFixture(l.room, model.Classwork{Class: id, Fixture: fixture}) })
	}
	for _, game := range begin {
		work.Go(func() { s.seat(id, game) })
	}
	work.Wait()
	if len(begin)+len(stop) > 0 {
		s.in(id, (*classroom).tellEverybody)
	}
}

func (s *School) seat(id model.ClassID, game seating) {
	roomCode, err := s.games.SeatPlayers(game.plan, game.entrants...)
	if err != nil {
		s.log.Error("a tournament's game cannot be seated", "class", id, "error", err)
		return
	}
	s.in(id, func(room *classroom) {
		if !room.legs[game.plan.Fixture].finished {
			room.legs[game.plan.Fixture] = leg{room: roomCode}
		}
	})
}

// seatingPlan forgets the games that it says to stop.
func (c *classroom) seatingPlan() (begin []seating, stop legs) {
	due := map[model.Fixture]bool{}
	for _, pair := range roundInPlay(c.class.Tournament).Pairs {
		number, isDue := c.legs.due(pair)
		fixture := pair.Fixture(number)
		due[fixture] = isDue
		first, second := c.class.Member(pair.Players[number]), c.class.Member(pair.Players[1-number])
		plan, err := catalog.PlanOf(c.class.Tournament.Game, true)
		if !isDue || c.legs[fixture].room != "" || first == nil || second == nil || err != nil {
			continue
		}
		plan.Seed = &pair.Seed
		plan.Classwork = model.Classwork{Class: c.class.ID, Fixture: fixture}
		begin = append(begin, seating{plan, []match.Entrant{{Player: first.Identity, Name: first.Name}, {Player: second.Identity, Name: second.Name}}})
	}
	stop = legs{}
	for fixture, l := range c.legs {
		if l.room != "" && !due[fixture] {
			stop[fixture] = l
			delete(c.legs, fixture)
		}
	}
	return begin, stop
}
