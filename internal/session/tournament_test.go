package session_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/testkit/disktest"
	"github.com/recess/recess/internal/testkit/must"
)

// seats opens each pupil's game in the tournament, once those that are due have been seated.
func seats(pupils []*session.Visit) (handles []*match.Handle) {
	synctest.Wait()
	pass(time.Second)
	for _, v := range pupils {
		if call := v.Class.Seat(); call.Room != "" {
			handles = append(handles, must.Get(v.Answer(ctx, call)).Game)
		}
	}
	return handles
}

// playOut has everybody move, perfectly, until their games have ended.
func playOut(handles []*match.Handle) {
	for slices.ContainsFunc(handles, func(h *match.Handle) bool { return !h.Snapshot().Ended }) {
		for _, h := range handles {
			if snap := h.Snapshot(); snap.Mover != game.Nobody {
				must.Do(h.Play(ctx, snap, snap.State.Choose(snap.Mover, 4, game.Seed(1).Dice(snap.Position.Turn, snap.Mover, game.ForPick))))
			}
		}
	}
}

func (s school) standings() *class.Standings { return must.Get(s.desk.Look(ctx)).Standings }

func totalPoints(standings *class.Standings) (total float64) {
	for _, place := range standings.Places {
		total += place.Points
	}
	return total
}

func TestEachPairPlaysOneDealFromBothSidesInEveryGame(t *testing.T) {
	for _, entry := range catalog.Games {
		onFakeClock(t, func(t *testing.T, p *process) {
			s := p.school("9B", "Ann", "Bob")
			plan := catalog.Usual(entry.Name)
			if entry.ForTwo != nil {
				wantError(t, s.desk.StartTournament(ctx, must.Get(plan.Set())), "for two players")
				plan.Options = entry.ForTwo()
			}
			must.Do(s.desk.StartTournament(ctx, must.Get(plan.Set())))
			first := seats(s.pupils)
			playOut(first)
			second := seats(s.pupils)
			a, b := first[0].Snapshot(), second[0].Snapshot()
			if !reflect.DeepEqual(a.Setup, b.Setup) || a.Seat == b.Seat || b.Ended {
				t.Errorf("%s: %+v in seat %d, then %+v in seat %d", entry.Name, a.Setup, a.Seat, b.Setup, b.Seat)
			}
			playOut(second)
			if seats(s.pupils) != nil || totalPoints(s.standings()) != 2 || s.standings().Playing != 0 {
				t.Errorf("%s: %+v", entry.Name, s.standings())
			}
		})
	}
}

func TestWhoeverWinsFromBothSidesHasBothPoints(t *testing.T) {
	for winner, name := range []string{"Ann", "Bob"} {
		onFakeClock(t, func(t *testing.T, p *process) {
			s := p.school("9B", "Ann", "Bob")
			must.Do(s.desk.StartTournament(ctx, must.Get(withHeaps(5).Set())))
			for range model.Legs {
				must.Do(seats(s.pupils)[1-winner].Resign(ctx))
			}
			seats(s.pupils)
			if places := s.standings().Places; places[0].Name != name || places[0].Points != 2 || places[1].Points != 0 {
				t.Errorf("%s won both: %+v", name, places)
			}
		})
	}
}

func TestATournamentWithByesLatecomersDropoutsCorrectionsAndARestart(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		s := p.school("9B", "A", "B", "C", "D", "E", "Late")
		s.pupils[5].Close()
		must.Do(s.desk.StartTournament(ctx, must.Get(withHeaps(5).Set())))
		if len(seats(s.pupils[:5])) != 4 || totalPoints(s.standings()) != 2 {
			t.Fatalf("%+v", s.standings())
		}
		s.pupils[5] = must.Get(p.signIn(s.Pupils[5].Code))
		must.Do(s.desk.SeatLatecomers(ctx))
		playOut(seats(s.pupils))
		seats(s.pupils)

		p = p.killAndRestart(time.Hour)
		s = p.attend(s.Enrolment)
		if call, called := s.pupils[0].Class.TakeCall(); !called || !call.SecondLeg || totalPoints(s.standings()) != 3 {
			t.Fatalf("after the restart: %+v, %+v", call, s.standings())
		}
		p.disk.Set(disktest.Full)
		playOut(seats(s.pupils))
		pass(time.Minute)
		if totalPoints(s.standings()) != 6 {
			t.Errorf("with the disk full: %+v", s.standings())
		}
		p.disk.Set(disktest.None)
		pass(time.Minute)

		must.Do(s.desk.NextRound(ctx))
		dropout := s.pupils[0]
		dropout.Close()
		staying := seats(s.pupils[1:])
		pass(patience)
		claimant := slices.IndexFunc(staying, func(h *match.Handle) bool { return h.Snapshot().Seats.Has(dropout.Account.Identity()) })
		must.Do(staying[claimant].Claim(ctx))
		seats(s.pupils[1:])
		waiting := s.standings().Matches[slices.IndexFunc(s.standings().Matches, func(m class.Match) bool { return m.Playing && m.Points != [2]model.HalfPoints{} })]
		must.Do(s.desk.Rule(ctx, waiting.Number, &[2]model.HalfPoints{4, 0}))
		if s.standings().Playing != 2 || len(seats(s.pupils[1:])) != 4 {
			t.Errorf("after the correction: %+v", s.standings())
		}

		must.Do(s.desk.NextRound(ctx))
		if rooms, _ := s.teacher.Games.Rooms(); len(rooms) != 2 || totalPoints(s.standings()) != 10 {
			t.Errorf("%d rooms, and %+v", len(rooms), s.standings())
		}
		met := map[string]bool{}
		for _, m := range s.standings().Matches {
			pair := fmt.Sprint(slices.Sorted(slices.Values(m.Players[:])))
			if met[pair] {
				t.Errorf("%v met twice", m.Names)
			}
			met[pair] = true
		}
		must.Get(s.desk.Undo(ctx))
		if got := s.standings(); got.Round != 2 || len(seats(s.pupils[1:])) != 4 {
			t.Errorf("after taking the round back: %+v", got)
		}
		must.Do(s.desk.EndTournament(ctx))
		if stored := must.Get(must.Get(p.another().School.HostDesk(ctx, "9B")).Look(ctx)).Standings; seats(s.pupils[1:]) != nil || !reflect.DeepEqual(stored.Places, s.standings().Places) {
			t.Errorf("%+v is stored as %+v", s.standings().Places, stored.Places)
		}
	})
}
