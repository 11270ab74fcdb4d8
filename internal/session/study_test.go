package session_test

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/learn/workshop"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/testkit/disktest"
	"github.com/recess/recess/internal/testkit/must"
)

// today is always to come, as a past daily is not kept from deletion.
const today model.Date = "2099-02-03"

// playDaily finishes a date's game as a computer of that level would, and returns what it came to.
func playDaily(v *session.Visit, date model.Date, level game.Level) (model.Day, match.Snapshot) {
	handle := must.Get(v.Daily.Play(ctx, date))
	defer handle.Close()
	end := finish(handle, level)
	must.Get(v.Daily.CatchUp(ctx, date))
	return v.Account.Profile().Day(date), end
}

func TestTheDailyIsGradedByChoicesAndNeverByLuck(t *testing.T) {
	t.Parallel()
	v := start(t).local()
	scores := map[float64]bool{}
	for day := range 12 {
		result, end := playDaily(v, model.DateOf(today.Noon().AddDate(0, 0, day)), game.MaxLevel)
		scores[end.State.Winners().Score(end.Seat)] = true
		if result.Accuracy != 100 || strings.Trim(result.Picks, learn.BestMark) != "" {
			t.Errorf("perfect picks came to %+v", result)
		}
	}
	if !scores[0] || !scores[1] {
		t.Errorf("the days were meant to have wins and losses, but scored %v", scores)
	}
}

func TestTheDailyHasOneTryWhateverIsDone(t *testing.T) {
	t.Parallel()
	p := start(t)
	begun := must.Get(p.local().Daily.Play(ctx, today))
	step(begun)
	v := p.another().local()
	resumed := must.Get(v.Daily.Play(ctx, today))
	if !reflect.DeepEqual(resumed.Snapshot().State, begun.Snapshot().State) {
		t.Error("a restart dealt the game again")
	}
	id := resumed.Snapshot().ID
	resumed.Close()
	wantError(t, v.History.Delete(ctx, id), "daily")

	first, _ := playDaily(v, today, game.MinLevel)
	if again, _ := playDaily(v, today, game.MaxLevel); again != first || len(gamesOf(v)) != 1 {
		t.Errorf("%+v became %+v", first, again)
	}
	must.Do(v.History.Delete(ctx, id))
	wantError(t, errorOf(p.another().local().Daily.Play(ctx, today)), "a new one tomorrow")
}

func TestTheDayHasATableAndAResultThatGivesNothingAway(t *testing.T) {
	t.Parallel()
	p := start(t)
	best, helped, careless := p.member("best"), p.member("helped"), p.guest("careless")
	solve(learn.DailyPuzzle(best.Learner, today))
	_, bestEnd := playDaily(best, today, game.MaxLevel)

	handle := must.Get(helped.Daily.Play(ctx, today))
	must.Get(handle.Coach(ctx, handle.Snapshot()))
	_, helpedEnd := playDaily(helped, today, game.MaxLevel)
	if !reflect.DeepEqual(bestEnd.State, helpedEnd.State) {
		t.Error("the same picks led to different games")
	}
	handle = must.Get(careless.Daily.Play(ctx, today))
	for !handle.Snapshot().Ended {
		step(handle)
	}
	playDaily(careless, today, game.MinLevel)

	table := must.Get(p.another().member("reader").Daily.Table(ctx, today))
	if len(table) != 2 || table[0].Name != "best" || table[1].Name != "careless" || table[1].Accuracy >= 100 {
		t.Errorf("%+v", table)
	}
	result := strings.Join(learn.Result(best.Account.Profile(), today), "\n")
	if !regexp.MustCompile(`^Recess daily 2099-02-03\nPuzzle: solved\nPicks: 100% \++\nStreak: 1 day$`).MatchString(result) {
		t.Error(result)
	}
}

func TestAMistakeComesBackAsAPuzzleUntilItIsMended(t *testing.T) {
	t.Parallel()
	p := start(t)
	v := p.local()
	plan := withHeaps(3, 9)
	plan.Level = game.MaxLevel
	handle := must.Get(v.Games.Start(ctx, plan))
	thrownAway := handle.Snapshot().State
	step(handle)
	finish(handle, game.MaxLevel)
	must.Get(v.Grade(ctx, handle))
	must.Do(v.Account.WaitSaved(ctx))

	v = p.another().local()
	var came []int
	for i := range 12 {
		puzzle := v.NextPuzzle(ctx)
		if puzzle.Mistake.Game == 0 {
			continue
		}
		came = append(came, i)
		if !reflect.DeepEqual(puzzle.View().State, thrownAway) {
			t.Errorf("it came back as %v", puzzle.View().Position)
		}
		if i > 0 { // the first time it is passed over
			solve(puzzle)
		}
	}
	if !reflect.DeepEqual(came, []int{0, 4}) {
		t.Errorf("it came as puzzles %v", came)
	}
}

func TestLessonsAndKitsOutlastAFullDiskAndARestart(t *testing.T) {
	t.Parallel()
	p := start(t)
	v, otherWindow := p.member("sam"), p.another().member("sam")
	p.disk.Set(disktest.Full)
	v.Account.AddLearning(model.Learning{Lessons: map[string]model.LessonProgress{"leave-one": {Done: true}}})
	bad := workshop.Cell{Row: 1, Column: workshop.MinColumn}
	must.Get(workshop.New(v.Account)).Set(bad, "lots")
	wantError(t, v.Confirm(), "full")
	must.Get(workshop.New(otherWindow.Account)).Set(workshop.Cell{}, "Garden")
	must.Do(otherWindow.Confirm())
	p.disk.Set(disktest.None)
	must.Do(v.Confirm())

	v = p.another().member("sam")
	profile := v.Account.Profile()
	if learn.Done(profile.Learning) != 1 || len(profile.Drafts) != 2 || workshop.Open(v.Account, profile.Drafts[1]).Value(bad) != "lots" {
		t.Fatalf("%+v", profile)
	}
	kits := v.Kits()
	garden := kits[len(kits)-1]
	if garden.Name != "Garden" || len(kits) != len(p.member("other").Kits())+1 {
		t.Errorf("the kits on offer are %v", kits)
	}
	plan := catalog.Usual(garden.Game())
	plan.Options = &catalog.CastleOptions{Kit: &garden}
	if tb := p.table(plan); !reflect.DeepEqual(tb.bobSeat.Snapshot().Setup, garden) {
		t.Errorf("the room has %v", tb.bobSeat.Snapshot().Setup)
	}
}
