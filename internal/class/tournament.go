package class

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/class/swiss"
	"github.com/recess/recess/internal/model"
)

const mostRounds = 50

var errNoTournament = errors.New("no tournament is under way")

// attendance is what pairing needs to know that is not stored.
type attendance struct {
	here map[model.Identity]bool
	legs legs
}

// tournamentAction is an action that needs to know who is here, and how the games stand.
type tournamentAction func(*model.Class, attendance) error

func (d *Desk) attendance(ctx context.Context) (now attendance, err error) {
	if err := d.school.events.CatchUp(ctx); err != nil {
		return now, err
	}
	err = d.in(func(room *classroom) { now = attendance{room.present(), maps.Clone(room.legs)} })
	return now, err
}

func (d *Desk) editTournament(ctx context.Context, words string, edit tournamentAction) error {
	now, err := d.attendance(ctx)
	if err != nil {
		return err
	}
	return d.act(ctx, func(class *model.Class) (string, error) { return words, edit(class, now) })
}

// StartTournament begins a tournament in place of any other, and pairs the pupils who are here for its first round.
func (d *Desk) StartTournament(ctx context.Context, set model.SetGame) error {
	return d.editTournament(ctx, "starting the tournament", startTournament(set))
}

func startTournament(set model.SetGame) tournamentAction {
	return func(class *model.Class, now attendance) error {
		plan, err := catalog.PlanOf(set, true)
		if err != nil {
			return err
		}
		if plan.Options.Seats() != 2 {
			return errors.New("a tournament's game is for two players")
		}
		class.Tournament = &model.Tournament{Game: set}
		return addRound(class, now)
	}
}

// NextRound pairs the pupils who are here. Any games of the last round that are still going on end with no result.
func (d *Desk) NextRound(ctx context.Context) error {
	return d.editTournament(ctx, "starting the round", func(class *model.Class, now attendance) error {
		if d.seen != nil && roundsOf(class) > roundsOf(d.seen) {
			return fmt.Errorf("round %d has already begun", roundsOf(class))
		}
		return addRound(class, now)
	})
}

func roundsOf(class *model.Class) int {
	if class.Tournament == nil {
		return 0
	}
	return len(class.Tournament.Rounds)
}

func addRound(class *model.Class, now attendance) error {
	t := class.Tournament
	switch {
	case t == nil || t.Over:
		return errNoTournament
	case len(t.Rounds) >= mostRounds:
		return fmt.Errorf("a tournament can have %d rounds; start another", mostRounds)
	}
	round, err := pair(class, now, func(model.PlayerID) bool { return true })
	t.Rounds = append(t.Rounds, round)
	class.Called = time.Now()
	return err
}

// SeatLatecomers pairs those who are here and have no game in this round, with whoever has its bye.
func (d *Desk) SeatLatecomers(ctx context.Context) error {
	return d.editTournament(ctx, "seating the latecomers", func(class *model.Class, now attendance) error {
		if class.Tournament == nil || class.Tournament.Over {
			return errNoTournament
		}
		round := &class.Tournament.Rounds[len(class.Tournament.Rounds)-1]
		hadBye := class.Member(round.Bye)
		if hadBye != nil && now.here[hadBye.Identity] {
			round.Bye = 0
		}
		more, err := pair(class, now, func(id model.PlayerID) bool {
			return !slices.ContainsFunc(round.Pairs, func(p model.Pair) bool { return slices.Contains(p.Players[:], id) })
		})
		round.Pairs = append(round.Pairs, more.Pairs...)
		if round.Bye == 0 {
			round.Bye = more.Bye
		}
		return err
	})
}

// pair pairs those of the pupils who are here and wanted.
func pair(class *model.Class, now attendance, wanted func(model.PlayerID) bool) (model.Round, error) {
	records := recordsOf(class.Tournament, now.legs)
	var players []model.PlayerID
	for _, member := range class.Pupils() {
		if now.here[member.Identity] && wanted(member.ID) {
			players = append(players, member.ID)
		}
	}
	if len(players) < 2 {
		return model.Round{}, errors.New("it takes two pupils who are here and have no game yet")
	}
	// Equals are in a random order, so that neighbours in the register do not always meet.
	lots := map[model.PlayerID]int{}
	dice := model.NewSeed().Dice(0, game.Chance, game.ForDeal)
	for _, id := range players {
		lots[id] = dice.RandomBetween(0, math.MaxInt32)
	}
	slices.SortFunc(players, func(a, b model.PlayerID) int { return lots[a] - lots[b] })
	slices.SortStableFunc(players, func(a, b model.PlayerID) int { return int(records[b].points - records[a].points) })

	byes := make([]int, len(players))
	for i, id := range players {
		byes[i] = records[id].byes
	}
	pairs, bye := swiss.Pair(byes, func(a, b int) bool { return slices.Contains(records[players[a]].rivals, players[b]) })
	var round model.Round
	if bye != swiss.Nobody {
		round.Bye = players[bye]
	}
	for _, p := range pairs {
		round.Pairs = append(round.Pairs, newPair(class, players[p[0]], players[p[1]]))
	}
	return round, nil
}

func newPair(class *model.Class, first, second model.PlayerID) model.Pair {
	class.Pairs++
	return model.Pair{Number: class.Pairs, Players: [2]model.PlayerID{first, second}, Seed: model.NewSeed()}
}

// EndTournament ends any games that are still going on. The standings stay until another is started.
func (d *Desk) EndTournament(ctx context.Context) error {
	return d.editTournament(ctx, "ending the tournament", endTournament)
}

func endTournament(class *model.Class, _ attendance) error {
	if class.Tournament == nil || class.Tournament.Over {
		return errNoTournament
	}
	class.Tournament.Over = true
	return nil
}
