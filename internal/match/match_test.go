package match

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/store"
)

// must is for set-up steps; a panic fails the test with its line.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func hallIn(t *testing.T, folder string, limits Limits) *Hall {
	s := must(store.Open(folder))
	t.Cleanup(func() { _ = s.Close() })
	return NewHall(s, limits)
}

func local() *Session { return Unsaved(nil) }

func seeded(name game.Name) catalog.Plan {
	plan := catalog.Usual(name)
	plan.Seed = new(game.Seed(1))
	return plan
}

// step makes the first legal move, and lets the computer reply.
func step(w *Watcher) {
	snap := w.Snapshot()
	check(w.Play(snap, snap.State.Moves(snap.Mover)[0]))
	check(w.PlayComputer())
}

// finish plays to the end as a computer of that level would.
func finish(w *Watcher, level game.Level) Snapshot {
	for snap := w.Snapshot(); ; snap = w.Snapshot() {
		if snap.Over() {
			return snap
		}
		if snap.Mover != game.Nobody {
			check(w.Play(snap, snap.State.Choose(snap.Mover, level, freshSeed().Dice(0, 0, game.ForPick))))
		}
		check(w.PlayComputer())
	}
}

func plays(w *Watcher) []game.Play { return w.match.current().Plays }

func TestTheSameSeedAndPicksGiveTheSameGameAcrossUndoHintsAndResuming(t *testing.T) {
	for _, entry := range catalog.Games {
		straight, session := must(local().Start(seeded(entry.Name))), local()
		wandering := must(session.Start(seeded(entry.Name)))
		for range 4 {
			step(straight)
			step(wandering)
			check(wandering.Assist())
			check(wandering.Undo(wandering.Snapshot()))
			wandering = must(session.Resume(0))
			check(wandering.PlayComputer())
			step(wandering)
		}
		if a, b := straight.Snapshot(), wandering.Snapshot(); !reflect.DeepEqual(a.Turns[3].After, b.Turns[3].After) || a.Assisted || !b.Assisted {
			t.Errorf("%s:\n%v\n%v", entry.Name, plays(straight), plays(wandering))
		}
	}
}

func TestAStaleMoveIsRefusedAndItsWindowCatchesUp(t *testing.T) {
	folder := t.TempDir()
	first := must(hallIn(t, folder, Limits{}).Local().Start(seeded(castle.Name)))
	step(first)
	second := must(hallIn(t, folder, Limits{}).Local().Resume(0))
	old := second.Snapshot()
	step(first)
	if err := second.Play(old, "pail"); !errors.Is(err, ErrStale) || !reflect.DeepEqual(plays(first), plays(second)) {
		t.Fatalf("%v; the windows have %v and %v", err, plays(first), plays(second))
	}
	// An undo and another move lead to the same turn, but not the same position.
	old = second.Snapshot()
	check(first.Undo(first.Snapshot()))
	check(first.Play(first.Snapshot(), "spade"))
	check(first.PlayComputer())
	if err := second.Play(old, "pail"); !errors.Is(err, ErrStale) {
		t.Error(err)
	}
}

func TestAPendingReplyHappensOnce(t *testing.T) {
	folder := t.TempDir()
	w := must(hallIn(t, folder, Limits{}).Local().Start(seeded(castle.Name)))
	check(w.Play(w.Snapshot(), "pail"))
	a, b := must(hallIn(t, folder, Limits{}).Local().Resume(0)), must(hallIn(t, folder, Limits{}).Local().Resume(0))
	check(a.PlayComputer())
	check(b.PlayComputer())
	if len(a.Snapshot().Turns) != 2 || !reflect.DeepEqual(plays(a), plays(b)) {
		t.Errorf("%v and %v", plays(a), plays(b))
	}
}

func TestPlayGoesOnUnsavedWhenTheStoreFails(t *testing.T) {
	hall := hallIn(t, t.TempDir(), Limits{})
	w := must(hall.Local().Start(seeded(castle.Name)))
	step(w)
	check(hall.store.Close())
	if snap := finish(w, 1); snap.Unsaved == nil {
		t.Error("nothing says that the game is unsaved")
	}
}

func TestOnlyUnassistedUsualGamesCount(t *testing.T) {
	session, usual := local(), catalog.Usual(marbles.Name)
	usual.Level = 5 // so the deal can be won, and level 5 wins it
	win := func(plan catalog.Plan, before func(*Watcher)) store.GameID {
		w := must(session.Start(plan))
		before(w)
		return finish(w, 5).ID
	}
	friends := usual
	friends.People = 2
	nothing := func(*Watcher) {}

	first := win(usual, nothing)
	win(usual, func(w *Watcher) { check(w.Assist()) })
	win(usual, func(w *Watcher) { must(w.Review()) })
	win(seeded(marbles.Name), nothing)
	win(friends, nothing)
	must(session.Look(first, true)) // after the end, a review is no help
	finish(must(session.TryAgain(first, 0)), 5)
	win(usual, nothing)
	want := store.Stats{Tallies: []store.Tally{{Game: marbles.Name, Opponent: 5, Score: store.Score{Won: 2}}}, Streak: 2, BestStreak: 2}
	if got := must(session.Stats()); !reflect.DeepEqual(got, want) || got.HighestBeaten(marbles.Name) != 5 {
		t.Errorf("got %+v", got)
	}

	other := local()
	id, _, err := other.Import(must(session.Export(first)))
	if got := must(other.Stats()); err != nil || got.Tallies != nil || must(other.History(store.Page{}))[0].Status != store.Won {
		t.Errorf("imported game %d earned %+v, %v", id, got, err)
	}
}

func TestStatisticsFollowTheRecordsAfterADelete(t *testing.T) {
	session := local()
	for range 12 {
		finish(must(session.Start(catalog.Usual(castle.Name))), 1)
	}
	for range 6 {
		games := must(session.History(store.Page{}))
		var score store.Score
		streak, best := 0, 0
		for i := range games {
			status := games[len(games)-1-i].Status
			*map[store.Status]*int{store.Won: &score.Won, store.Lost: &score.Lost, store.Drawn: &score.Drawn}[status]++
			if streak++; status != store.Won {
				streak = 0
			}
			best = max(best, streak)
		}
		if got := must(session.Stats()); got.Against(castle.Name, 1) != score || got.Streak != streak || got.BestStreak != best {
			t.Fatalf("got %+v, want %+v, streaks %d and %d", got, score, streak, best)
		}
		check(session.Delete(games[2].ID))
	}
}

func TestImportKeepsOneCopy(t *testing.T) {
	owner, other := local(), local()
	w := must(owner.Start(seeded(castle.Name)))
	step(w)
	early := must(owner.Export(1))
	step(w)
	late := must(owner.Export(1))
	var got []bool
	for _, data := range [][]byte{early, early, late, early, late} {
		_, fresh, err := other.Import(data)
		check(err)
		got = append(got, fresh)
	}
	if games := must(other.History(store.Page{})); fmt.Sprint(got) != "[true false true false false]" || len(games) != 1 || games[0].Moves != 4 {
		t.Errorf("fresh: %v; history: %+v", got, games)
	}
	if _, fresh, _ := owner.Import(late); fresh {
		t.Error("the owner got a second copy")
	}
}

func TestASecretPickIsSavedButNotExported(t *testing.T) {
	session, plan := local(), seeded(beach.Name)
	plan.People = 2
	w := must(session.Start(plan))
	check(w.Play(w.Snapshot(), "shovel"))
	if resumed := must(session.Resume(0)).Snapshot(); resumed.Mover != 1 || strings.Contains(string(must(session.Export(1))), "shovel") {
		t.Errorf("seat %d is to pick; the record is %s", resumed.Mover, must(session.Export(1)))
	}
}

func TestTheCareerLastsAndFeedsTheSetup(t *testing.T) {
	folder := t.TempDir()
	session := hallIn(t, folder, Limits{}).Local()
	for won := false; !won; {
		won = finish(must(session.StartStage(1)), 4).Winners.Score(0) == 1
	}
	check(session.Delete(1))
	later := hallIn(t, folder, Limits{}).Local()
	if setup := must(later.StartStage(2)).Snapshot().Setup.(beach.Setup); setup.Skill < 2 || setup.NoTurrets {
		t.Errorf("%+v", setup)
	}
	if setup := must(later.Start(catalog.Usual(beach.Name))).Snapshot().Setup.(beach.Setup); setup.Skill > 1 {
		t.Errorf("skill outside the career: %+v", setup)
	}
	_, err := later.StartStage(3)
	wantError(t, err, "not open yet")
}

func TestSettingsAreRemembered(t *testing.T) {
	folder, want := t.TempDir(), store.Settings{Name: "O'Neil; DROP", Theme: store.Light, NoAnimation: true, Level: 3}
	check(hallIn(t, folder, Limits{}).Local().Configure(func(s *store.Settings) { *s = want }))
	if got := hallIn(t, folder, Limits{}).Local().Settings(); got != want {
		t.Errorf("%+v", got)
	}
}

func TestTheDailyPuzzleAndItsStreak(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2026, 2, n, 23, 0, 0, 0, time.UTC) }
	elsewhere := time.Date(2026, 2, 27, 1, 0, 0, 0, time.FixedZone("", 12*3600))
	if !reflect.DeepEqual(DailyPuzzle(day(27)), DailyPuzzle(elsewhere)) || reflect.DeepEqual(DailyPuzzle(day(27)).State, DailyPuzzle(day(28)).State) {
		t.Error("the puzzle does not follow the date")
	}
	session := local()
	for _, c := range [][2]int{{27, 1}, {28, 2}, {28, 2}, {29, 3}, {31, 1}} {
		check(session.Solved(DailyPuzzle(day(c[0])), false))
		if got := DailyStreak(session.Profile().Puzzles, day(c[0]+1)); got != c[1] {
			t.Errorf("after day %d the streak is %d", c[0], got)
		}
	}
	if got := DailyStreak(session.Profile().Puzzles, day(33)); got != 0 {
		t.Errorf("a missed day left a streak of %d", got)
	}
}
