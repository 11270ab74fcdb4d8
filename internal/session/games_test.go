package session_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/testkit/must"
)

func sameTurns(a, b *match.Handle) bool {
	return reflect.DeepEqual(a.Snapshot().Turns, b.Snapshot().Turns)
}

func TestTheSameSeedAndPicksGiveTheSameGameAcrossUndoHintsAndResuming(t *testing.T) {
	t.Parallel()
	for _, entry := range catalog.Games {
		straight := must.Get(start(t).local().Games.Start(ctx, seeded(entry.Name)))
		games := start(t).local().Games
		wandering := must.Get(games.Start(ctx, seeded(entry.Name)))
		for range 4 {
			step(straight)
			step(wandering)
			must.Do(wandering.Assist(ctx))
			must.Do(wandering.Undo(ctx, wandering.Snapshot()))
			wandering.Close()
			wandering = must.Get(games.Resume(ctx, 0))
			must.Do(wandering.PlayComputer(ctx))
			step(wandering)
		}
		a, b := straight.Snapshot(), wandering.Snapshot()
		if !reflect.DeepEqual(a.Turns[3].After, b.Turns[3].After) || a.Assisted || !b.Assisted {
			t.Errorf("%s:\n%+v\n%+v", entry.Name, a, b)
		}
	}
}

func TestAStaleMoveIsRefusedAndItsWindowCatchesUp(t *testing.T) {
	t.Parallel()
	for name, secondProcess := range map[string]func(*process) *process{
		"one process":   func(p *process) *process { return p },
		"two processes": (*process).another,
	} {
		p := start(t)
		first := must.Get(p.local().Games.Start(ctx, seeded(castle.Name)))
		step(first)
		second := must.Get(secondProcess(p).local().Games.Resume(ctx, 0))
		old := second.Snapshot()
		step(first)
		if err := second.Play(ctx, old, "pail"); !errors.Is(err, match.ErrStale) || !sameTurns(first, second) {
			t.Fatalf("%s: %v; the second window has %d turns", name, err, len(second.Snapshot().Turns))
		}
		// An undo and another move lead to the same turn, but not the same position.
		old = second.Snapshot()
		must.Do(first.Undo(ctx, first.Snapshot()))
		must.Do(first.Play(ctx, first.Snapshot(), "spade"))
		must.Do(first.PlayComputer(ctx))
		if err := second.Play(ctx, old, "pail"); !errors.Is(err, match.ErrStale) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAPendingReplyHappensOnce(t *testing.T) {
	t.Parallel()
	p := start(t)
	h := must.Get(p.local().Games.Start(ctx, seeded(castle.Name)))
	must.Do(h.Play(ctx, h.Snapshot(), "pail"))
	a := must.Get(p.another().local().Games.Resume(ctx, 0))
	b := must.Get(p.another().local().Games.Resume(ctx, 0))
	must.Do(a.PlayComputer(ctx))
	must.Do(b.PlayComputer(ctx))
	if len(p.stored(1).Turns) != 2 || !sameTurns(a, b) {
		t.Errorf("%d turns are stored", len(p.stored(1).Turns))
	}
}

// A caller that loops until the computer has moved would otherwise spin for good.
func TestAClosedGameNeverSaysThatTheComputerHasMoved(t *testing.T) {
	t.Parallel()
	v := start(t).local()
	h := must.Get(v.Games.Start(ctx, seeded(beach.Name)))
	v.Close()
	for _, err := range []error{h.PlayComputer(ctx), h.Play(ctx, h.Snapshot(), "pail"), h.Assist(ctx)} {
		if !errors.Is(err, match.ErrClosed) || !h.Snapshot().ComputerDue {
			t.Errorf("got %v", err)
		}
	}
}

func TestAGameDeletedInAnotherWindowEnds(t *testing.T) {
	t.Parallel()
	for _, deleter := range []func(*process) *process{func(p *process) *process { return p }, (*process).another} {
		p := start(t)
		h := must.Get(p.local().Games.Start(ctx, seeded(castle.Name)))
		step(h)
		seen := h.Snapshot()
		must.Do(deleter(p).local().History.Delete(ctx, 1))
		if err := h.Play(ctx, seen, "pail"); err == nil || h.Snapshot().Ending.Result != "The game is gone." {
			t.Errorf("%v, and %+v", err, h.Snapshot().Ending)
		}
		if games := gamesOf(p.local()); len(games) != 0 {
			t.Errorf("it came back as %+v", games)
		}
	}
}

func TestOnlyUnassistedUsualGamesCount(t *testing.T) {
	t.Parallel()
	v := start(t).local()
	win := func(plan catalog.Plan, before func(*match.Handle)) model.GameID {
		h := must.Get(v.Games.Start(ctx, plan))
		before(h)
		return finish(h, 5).ID
	}
	friends := winnable()
	friends.People = 2
	nothing := func(*match.Handle) {}

	first := win(winnable(), nothing)
	win(winnable(), func(h *match.Handle) { must.Get(h.Hints(ctx, h.Snapshot())) })
	win(winnable(), func(h *match.Handle) { must.Get(h.Review(ctx)) })
	win(seeded(marbles.Name), nothing)
	win(friends, nothing)
	must.Get(v.History.Review(ctx, first)) // after the end, a review is no help
	finish(must.Get(v.Games.TryAgain(ctx, first, 0)), 5)
	win(winnable(), nothing)
	want := model.Stats{
		Tallies: []model.Tally{{Game: marbles.Name, Opponent: 5, Score: model.Score{Won: 2}}},
		Streak:  2, BestStreak: 2, Points: 10,
	}
	if got := must.Get(v.History.Stats(ctx)); !reflect.DeepEqual(got, want) || got.HighestBeaten(marbles.Name) != 5 {
		t.Errorf("got %+v", got)
	}

	other := start(t).local()
	id, _, err := other.History.Import(ctx, must.Get(v.History.Export(ctx, first)))
	if got := must.Get(other.History.Stats(ctx)); err != nil || got.Tallies != nil || gamesOf(other)[0].Status != model.Won {
		t.Errorf("imported game %d earned %+v, %v", id, got, err)
	}
}

func TestStatisticsFollowTheRecordsAfterADelete(t *testing.T) {
	t.Parallel()
	v := start(t).local()
	for range 12 {
		finish(must.Get(v.Games.Start(ctx, catalog.Usual(castle.Name))), 1)
	}
	for range 6 {
		games := gamesOf(v)
		results := map[model.Status]int{}
		streak, best := 0, 0
		for _, g := range slices.Backward(games) {
			results[g.Status]++
			streak++
			if g.Status != model.Won {
				streak = 0
			}
			best = max(best, streak)
		}
		score := model.Score{Won: results[model.Won], Lost: results[model.Lost], Drawn: results[model.Drawn]}
		got := must.Get(v.History.Stats(ctx))
		if got.Against(castle.Name, 1) != score || got.Streak != streak || got.BestStreak != best || got.Points != score.Won {
			t.Fatalf("got %+v, want %+v, streaks %d and %d", got, score, streak, best)
		}
		must.Do(v.History.Delete(ctx, games[2].ID))
	}
}

func TestImportKeepsOneCopy(t *testing.T) {
	t.Parallel()
	owner, other := start(t).local(), start(t).local()
	h := must.Get(owner.Games.Start(ctx, seeded(castle.Name)))
	step(h)
	early := must.Get(owner.History.Export(ctx, 1))
	step(h)
	late := must.Get(owner.History.Export(ctx, 1))
	var got []bool
	for _, data := range [][]byte{early, early, late, early, late} {
		_, added, err := other.History.Import(ctx, data)
		must.Do(err)
		got = append(got, added)
	}
	if games := gamesOf(other); fmt.Sprint(got) != "[true false true false false]" || len(games) != 1 || games[0].Moves != 4 {
		t.Errorf("added: %v; history: %+v", got, games)
	}
	owner.Account.Configure(func(s *model.Settings) { s.Name = "renamed" })
	must.Do(owner.Account.WaitSaved(ctx))
	if _, added, _ := owner.History.Import(ctx, late); added {
		t.Error("the owner got a second copy")
	}
}

func TestASecretPickIsSavedButNotExported(t *testing.T) {
	t.Parallel()
	p := start(t)
	plan := seeded(beach.Name)
	plan.People = 2
	h := must.Get(p.local().Games.Start(ctx, plan))
	must.Do(h.Play(ctx, h.Snapshot(), "shovel"))
	later := p.another().local()
	resumed := must.Get(later.Games.Resume(ctx, 0)).Snapshot()
	record := must.Get(later.History.Export(ctx, 1))
	if resumed.Mover != 1 || strings.Contains(string(record), `"move": "shovel"`) {
		t.Errorf("seat %d is to pick; the record is %s", resumed.Mover, record)
	}
}

// winStage plays a stage until it is won.
func winStage(v *session.Visit, stage int) {
	for won := false; !won; {
		won = finish(must.Get(v.Games.StartStage(ctx, stage)), 4).Ending.Celebrate
	}
}

func TestTheCareerLastsAndFeedsTheSetup(t *testing.T) {
	t.Parallel()
	p := start(t)
	v := p.local()
	winStage(v, 1)
	if career := v.Career(ctx); career.Beaten != 1 {
		t.Errorf("the player is shown %+v", career)
	}
	must.Do(v.History.Delete(ctx, 1))
	later := p.another().local().Games
	if setup := must.Get(later.StartStage(ctx, 2)).Snapshot().Setup.(beach.Setup); setup.Skill < 2 || setup.NoTurrets {
		t.Errorf("%+v", setup)
	}
	if setup := must.Get(later.Start(ctx, catalog.Usual(beach.Name))).Snapshot().Setup.(beach.Setup); setup.Skill > 1 {
		t.Errorf("skill outside the career: %+v", setup)
	}
	wantError(t, errorOf(later.StartStage(ctx, 3)), "not open yet")
}

func TestNobodyReachesAnothersGames(t *testing.T) {
	t.Parallel()
	p := start(t)
	step(must.Get(p.member("owner").Games.Start(ctx, seeded(castle.Name))))
	stored := p.member("other")
	stored.Account.Keep()
	must.Do(stored.Account.WaitSaved(ctx))
	for _, other := range []*session.Visit{stored, p.guest("owner"), p.local()} {
		for _, err := range []error{
			errorOf(other.Games.Open(ctx, 1)),
			errorOf(other.Games.TryAgain(ctx, 1, 0)),
			errorOf(other.History.Export(ctx, 1)),
			errorOf(other.History.Replay(ctx, 1)),
			other.History.Delete(ctx, 1),
		} {
			if !errors.Is(err, model.ErrNoGame) || len(gamesOf(other)) > 0 {
				t.Errorf("got %v", err)
			}
		}
	}
}

func TestAResumedGameWithOwnHeapsHasTheSameInItsRematch(t *testing.T) {
	t.Parallel()
	p := start(t)
	step(must.Get(p.local().Games.Start(ctx, withHeaps(20, 30))))
	resumed := must.Get(p.another().local().Games.Resume(ctx, 0))
	finish(resumed, 1)
	if setup := must.Get(resumed.Rematch(ctx)).Snapshot().Setup.(marbles.Setup); !slices.Equal(setup.Heaps, []int{20, 30}) {
		t.Errorf("got %v", setup.Heaps)
	}
}
