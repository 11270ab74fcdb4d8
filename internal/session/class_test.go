package session_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/testkit/disktest"
	"github.com/recess/recess/internal/testkit/must"
)

// school is a class, with its teacher and all its pupils signed in.
type school struct {
	class.Enrolment
	teacher *session.Visit
	desk    *class.Desk
	pupils  []*session.Visit
}

func (p *process) signIn(code string) (*session.Visit, error) {
	return p.connect("school").Visit(ctx, session.Credentials{Code: code})
}

func (p *process) school(name string, pupils ...string) school {
	return p.attend(must.Get(p.School.Enrol(ctx, name, pupils)))
}

func (p *process) attend(enrolment class.Enrolment) school {
	s := school{Enrolment: enrolment, teacher: must.Get(p.signIn(enrolment.Teacher))}
	s.desk = s.teacher.Class.Desk()
	for _, slip := range enrolment.Pupils {
		s.pupils = append(s.pupils, must.Get(p.signIn(slip.Code)))
	}
	return s
}

func (s school) set(plan catalog.Plan, due model.Date) model.Task {
	return must.Get(s.desk.SetTask(ctx, model.Task{Game: new(must.Get(plan.Set())), Due: due}))
}

func againstSage(heaps ...int) catalog.Plan {
	plan := withHeaps(heaps...)
	plan.Level = game.MaxLevel
	return plan
}

func TestEveryTeachersActionIsRefusedToEverybodyElse(t *testing.T) {
	t.Parallel()
	p := start(t)
	s, other := p.school("9B", "Ann", "Bob", "Cy"), p.school("9C", "Di")
	set := must.Get(withHeaps(5).Set())
	ann := s.Pupils[0].ID
	played := must.Get(s.pupils[0].Games.Start(ctx, seeded(castle.Name)))
	step(played)
	type action func(*session.Visit, *class.Desk) error
	actions := []action{
		func(_ *session.Visit, d *class.Desk) error { return errorOf(d.Look(ctx)) },
		func(_ *session.Visit, d *class.Desk) error { return errorOf(d.Class(ctx)) },
		func(_ *session.Visit, d *class.Desk) error { return errorOf(d.Marks(ctx)) },
		func(_ *session.Visit, d *class.Desk) error { return errorOf(d.Games(ctx, ann)) },
		func(_ *session.Visit, d *class.Desk) error { return errorOf(d.LatestGame(ctx, ann)) },
		func(v *session.Visit, _ *class.Desk) error {
			return errorOf(v.Games.Oversee(ctx, played.Snapshot().ID))
		},
		func(_ *session.Visit, d *class.Desk) error {
			return errorOf(d.SetTask(ctx, model.Task{Lesson: "hot-and-cold"}))
		},
		func(_ *session.Visit, d *class.Desk) error { return d.Reveal(ctx) },
		func(_ *session.Visit, d *class.Desk) error { return d.Lock(ctx, true) },
		func(_ *session.Visit, d *class.Desk) error { return d.Pause(ctx, true) },
		func(_ *session.Visit, d *class.Desk) error { return errorOf(d.Undo(ctx)) },
		func(_ *session.Visit, d *class.Desk) error { return d.HideNames(true) },
		func(_ *session.Visit, d *class.Desk) error { return d.StartTournament(ctx, set) },
		func(_ *session.Visit, d *class.Desk) error { return d.NextRound(ctx) },
		func(_ *session.Visit, d *class.Desk) error { return d.Rule(ctx, 1, &[2]model.HalfPoints{4, 0}) },
		func(_ *session.Visit, d *class.Desk) error {
			added, err := d.AddPupils(ctx, []string{"Eve"})
			if err == nil {
				must.Get(p.signIn(added.Pupils[0].Code))
			}
			return err
		},
		func(_ *session.Visit, d *class.Desk) error { return d.SeatLatecomers(ctx) },
		func(_ *session.Visit, d *class.Desk) error { return d.EndTournament(ctx) },
		func(_ *session.Visit, d *class.Desk) error { return d.Rename(ctx, ann, "Anna") },
		func(_ *session.Visit, d *class.Desk) error { return errorOf(d.Recode(ctx, ann)) },
		func(_ *session.Visit, d *class.Desk) error { return errorOf(d.RecodeAll(ctx)) },
		func(_ *session.Visit, d *class.Desk) error { return d.Remove(ctx, ann) },
		func(_ *session.Visit, d *class.Desk) error { return d.Archive(ctx, false) },
		func(_ *session.Visit, d *class.Desk) error { return errorOf(d.RecodeTeacher(ctx)) },
	}
	id := s.teacher.Account.Profile().Class
	strangers := map[string]*session.Visit{"a pupil": s.pupils[1], "a guest": p.guest("sam"), "another teacher": other.teacher}
	for i, act := range actions {
		before := fmt.Sprint(must.Get(p.store.Class(ctx, id)).Members, len(must.Get(p.store.Notices(ctx, 0))))
		for who, v := range strangers {
			if err := act(v, v.Class.DeskOf(id)); err == nil || !strings.Contains(err.Error(), "teacher") {
				t.Errorf("action %d by %s: %v", i, who, err)
			}
		}
		if after := fmt.Sprint(must.Get(p.store.Class(ctx, id)).Members, len(must.Get(p.store.Notices(ctx, 0)))); after != before {
			t.Errorf("action %d was refused, but changed the class", i)
		}
		if err := act(s.teacher, s.desk); err != nil {
			t.Errorf("action %d by the teacher: %v", i, err)
		}
	}
	if err := s.desk.Lock(ctx, false); !errors.Is(err, class.ErrNotTeacher) {
		t.Errorf("with a code that has been replaced: %v", err)
	}
	wantError(t, other.desk.Remove(ctx, s.Pupils[1].ID), "no such pupil")
}

func TestCodesAreForgivingAndSignInForOneConnection(t *testing.T) {
	t.Parallel()
	p := start(t)
	s := p.school("9B", "Ann", "Bob", "Ann")
	sloppy := strings.NewReplacer("-", " – ", "0", "o", "1", "l", "v", "u").Replace(strings.ToLower(s.Pupils[2].Code))
	connection := p.connect("")
	key := session.Credentials{Key: []byte("the room's computer"), Name: "computer"}
	pupil := must.Get(must.Get(connection.Visit(ctx, key)).SignIn(sloppy))
	configure(pupil, func(s *model.Settings) { s.Name = "Batman" })
	names := []string{pupil.Account.Settings().Name, must.Get(connection.Visit(ctx, key)).Account.Settings().Name, must.Get(p.connect("").Visit(ctx, key)).Account.Settings().Name}
	if !slices.Equal(names, []string{"Ann 2", "Ann 2", "computer"}) {
		t.Errorf("this window, this connection and the next are %q", names)
	}
	if again := must.Get(p.School.Enrol(ctx, "9b", []string{"ann", "Ann", "Bob", "Cy"})); again.Teacher != "" || len(again.Pupils) != 1 {
		t.Errorf("reading the roster again came to %+v", again)
	}
	must.Get(p.Sweep(ctx, time.Now().AddDate(5, 0, 0)))
	must.Get(p.another().signIn(s.Pupils[0].Code))
}

func TestGuessingIsSlowedButLocksNobodyOut(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		s := p.school("9B", "Ann")
		began := time.Now()
		for range 100 {
			wantError(t, errorOf(p.signIn("AAAAA-AAAAA")), "nobody has that code")
		}
		guessing := time.Since(began)
		must.Get(p.signIn(s.Pupils[0].Code))
		classmate := time.Since(began) - guessing
		must.Get(p.connect("elsewhere").Visit(ctx, session.Credentials{Code: s.Pupils[0].Code}))
		if guessing < 2*time.Minute || classmate > 2*time.Second || time.Since(began) != guessing+classmate {
			t.Errorf("100 guesses took %v, and a right code from there %v", guessing, classmate)
		}
	})
}

func TestClassesSeeNothingOfEachOther(t *testing.T) {
	t.Parallel()
	p := start(t)
	s, other := p.school("9B", "Ann", "Bob"), p.school("9C", "Di")
	room := codeOf(must.Get(s.pupils[0].Games.Host(ctx, withHeaps(9))))
	finish(must.Get(s.pupils[0].Games.Start(ctx, winnable())), game.MaxLevel)
	playDaily(s.pupils[0], today, game.MaxLevel)
	sees := func(v *session.Visit) []bool {
		rooms, _ := v.Games.Rooms()
		_, unwatched := v.Games.Watch(room)
		return []bool{len(rooms) > 0, unwatched == nil, len(must.Get(v.Leaderboard.Read(ctx)).Standings) > 0, len(must.Get(v.Daily.Table(ctx, today))) > 0}
	}
	for _, outsider := range []*session.Visit{other.pupils[0], other.teacher, p.guest("sam")} {
		if seen := sees(outsider); slices.Contains(seen, true) {
			t.Errorf("%s sees %v", outsider.Account.Settings().Name, seen)
		}
		wantError(t, errorOf(outsider.Games.Join(ctx, room)), "there is no room")
	}
	if seen := sees(s.pupils[1]); slices.Contains(seen, false) {
		t.Errorf("a classmate sees %v", seen)
	}
}

func TestALockHoldsInWhateverIsOpenAlready(t *testing.T) {
	t.Parallel()
	p := start(t)
	s := p.school("9B", "Ann")
	v := s.pupils[0]
	solo := must.Get(v.Games.Start(ctx, withHeaps(30, 40)))
	step(solo)
	past := must.Get(v.History.Replay(ctx, solo.Snapshot().ID))
	puzzle := learn.NextOfHeaps(v.Learner)
	other := learn.Start(must.Get(learn.Find("averages")), v.Learner, 1)
	must.Get(s.desk.SetTask(ctx, model.Task{Lesson: "values"}))
	set := learn.Start(must.Get(learn.Find("values")), v.Learner, 1)
	helps := func() []error {
		snap := solo.Snapshot()
		return []error{
			errorOf(solo.Hints(ctx, snap)), errorOf(solo.Coach(ctx, snap)), errorOf(solo.Review(ctx)),
			errorOf(v.Games.Grade(ctx, past)), errorOf(v.Games.Map(ctx, past)), errorOf(v.Games.TryAgain(ctx, snap.ID, 0)), solo.Undo(ctx, snap),
			puzzle.Play(puzzle.View().State.Moves(0)[0]), other.Answer(learn.Answer{}), v.CheckPage(session.DailyPage),
		}
	}
	must.Do(must.Get(p.another().School.HostDesk(ctx, "9B")).Lock(ctx, true))
	must.Do(p.Follow(ctx))
	for i, err := range helps() {
		if err == nil || !strings.Contains(err.Error(), "locked") {
			t.Errorf("help %d: %v", i, err)
		}
	}
	if solo.Snapshot().Assisted {
		t.Error("a refusal marked the game as assisted")
	}
	must.Do(set.Answer(learn.Answer{}))
	must.Do(s.desk.Lock(ctx, false))
	must.Do(errors.Join(helps()...))
}

func TestAPauseStopsMovesAndClocks(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		s := p.school("9B", "Ann", "Bob")
		ann := must.Get(s.pupils[0].Games.Host(ctx, withHeaps(30, 40)))
		bob := must.Get(s.pupils[1].Games.Join(ctx, codeOf(ann)))
		pass(patience - time.Second)
		must.Do(s.desk.Pause(ctx, true))
		pass(10 * patience)
		snap := ann.Snapshot()
		wantError(t, ann.Play(ctx, snap, snap.State.Moves(0)[0]), "paused")
		wantError(t, errorOf(s.pupils[0].Games.Start(ctx, withHeaps(5))), "paused")
		if bob.Snapshot().CanClaim || !s.pupils[0].Class.MayIdle() {
			t.Error("a clock ran during the pause")
		}
		must.Do(s.desk.Pause(ctx, false))
		pass(patience - time.Second)
		wantError(t, bob.Claim(ctx), "long enough")
		pass(time.Second)
		if !bob.Snapshot().CanClaim {
			t.Error("the clock never went on")
		}

		step(ann)
		s.set(againstSage(20), "")
		pass(10 * patience)
		wantError(t, ann.Claim(ctx), "long enough") // Bob was called away
	})
}

func TestMarksHaveEveryPupilAndHowWellTheyChose(t *testing.T) {
	t.Parallel()
	p := start(t)
	s := p.school("9B", "Ann", "Bob", "Cy", "Di")
	s.pupils[3].Close()
	task := s.set(againstSage(5), "")
	ann, bob, cy := s.pupils[0], s.pupils[1], s.pupils[2]
	if call, called := ann.Class.TakeCall(); !called || call.Task.Number != task.Number {
		t.Errorf("Ann, who is here, got %+v", call)
	}
	if _, called := must.Get(p.signIn(s.Pupils[3].Code)).Class.TakeCall(); called {
		t.Error("Di came later, and was called away")
	}
	first := must.Get(ann.OpenTask(ctx, task)).Game
	step(first)
	if row := must.Get(s.desk.Look(ctx)).Pupils[0]; row.Mistakes != 0 || row.Status != class.Unfinished {
		t.Errorf("%+v", row)
	}
	ann.Class.Doing(class.AtGame)
	if row := must.Get(s.desk.Look(ctx)).Pupils[0]; row.Mistakes != 1 || row.Doing != "Task 1, move 3" {
		t.Errorf("%+v", row)
	}
	finish(first, game.MaxLevel)
	won := finish(must.Get(first.Rematch(ctx)), game.MaxLevel)
	step(must.Get(ann.OpenTask(ctx, task)).Game)
	wantError(t, ann.History.Delete(ctx, first.Snapshot().ID), "stays for your marks")
	helped := must.Get(bob.OpenTask(ctx, task)).Game
	must.Do(helped.Assist(ctx))
	finish(helped, game.MaxLevel)
	step(must.Get(cy.OpenTask(ctx, task)).Game)
	if must.Get(cy.OpenTask(ctx, task)).Game.Snapshot().Position.Turn != 2 {
		t.Error("opening the task again began it afresh")
	}
	finish(must.Get(cy.OpenTask(ctx, s.set(againstSage(2), "2020-01-01"))).Game, game.MaxLevel)

	marks := must.Get(must.Get(p.another().School.HostDesk(ctx, "9B")).Marks(ctx))
	var got []string
	for _, m := range marks {
		got = append(got, fmt.Sprintf("%s %d: %s, %d", m.Name, m.Task, m.Brief(), m.Tries))
	}
	want := []string{
		"Ann 1: won 1/1, 3", "Ann 2: not started, 0", "Bob 1: won 1/1 helped, 1", "Bob 2: not started, 0",
		"Cy 1: unfinished 0/1, 1", "Cy 2: won late, 1", "Di 1: not started, 0", "Di 2: not started, 0",
	}
	if !slices.Equal(got, want) || marks[0].Game != won.ID {
		t.Errorf("%q", got)
	}
}

func TestATeacherWatchesWithoutNamesAndChangesNothing(t *testing.T) {
	t.Parallel()
	s := start(t).school("9B", "Ann")
	own := must.Get(s.pupils[0].Games.Start(ctx, withHeaps(30, 40)))
	must.Get(s.desk.Look(ctx))
	watched := must.Get(s.teacher.Games.Oversee(ctx, must.Get(s.desk.LatestGame(ctx, s.Pupils[0].ID))))
	step(own)
	must.Do(s.desk.HideNames(true))
	snap := watched.Snapshot()
	past := must.Get(watched.Review(ctx))
	if shown := fmt.Sprint(snap.Cast, snap.Seats.Names(game.Nobody), past.Cast, must.Get(s.desk.Look(ctx)).Pupils); strings.Contains(shown, "Ann") || len(snap.Turns) != 2 {
		t.Errorf("after %d turns it shows %s", len(snap.Turns), shown)
	}
	wantError(t, watched.Undo(ctx, snap), "only watching")
	wantError(t, watched.Play(ctx, own.Snapshot(), snap.State.Moves(0)[0]), "not your turn")
	if own.Snapshot().Assisted {
		t.Error("the teacher's look marked the pupil's game")
	}
}

func TestVotesComeInBeforeAnybodyIsToldTheAnswers(t *testing.T) {
	t.Parallel()
	p := start(t)
	s := p.school("9B", "Ann", "Bob")
	lesson := must.Get(learn.Find("hot-and-cold"))
	must.Get(s.desk.SetTask(ctx, model.Task{Lesson: lesson.Name}))
	const hot, cold = 0, 1
	var runs []*learn.Run
	for i, v := range s.pupils {
		run := learn.Start(lesson, v.Learner, 1)
		for range lesson.VoteTo {
			must.Do(run.Answer(learn.Answer{Choice: []int{hot, cold}[i]}))
			if view := run.View(); view.Feedback != "" || view.Outcome != learn.Open {
				t.Fatalf("a vote was answered with %+v", view)
			}
		}
		must.Do(v.Account.WaitSaved(ctx))
		runs = append(runs, run)
	}
	wantError(t, runs[0].Answer(learn.Answer{}), "wait for your teacher")
	wantError(t, s.pupils[0].Class.CheckOpen("stay-cold"), "vote is over")

	s = p.another().attend(s.Enrolment)
	vote := must.Get(s.desk.Look(ctx)).Vote
	if vote.Complete != 2 || vote.Heaps[2] != (class.HeapVotes{Hot: 1, Cold: 1}) {
		t.Errorf("%+v", vote)
	}
	must.Do(s.desk.Reveal(ctx))
	run := learn.Start(lesson, s.pupils[0].Learner, 2)
	must.Do(run.Answer(learn.Answer{}))
	if said := run.View().Feedback; !strings.HasPrefix(said, "You had 14 of 24 votes right.") || !must.Get(s.desk.Look(ctx)).Vote.Heaps[2].IsCold {
		t.Error(said)
	}
	for run.GoOn(); !run.Passed; run.GoOn() {
		must.Do(run.Answer(learn.Answer{Move: game.Rate(run.View().State, 0).Best().Move}))
	}
	must.Do(s.pupils[0].Account.WaitSaved(ctx))
	if marks := must.Get(s.desk.Marks(ctx)); marks[0].Brief() != "done 19/29" || marks[1].Status != class.Unfinished {
		t.Errorf("%+v", marks)
	}
}

func TestActionsAreTakenBackInTurn(t *testing.T) {
	t.Parallel()
	p := start(t)
	s := p.school("9B", "Ann", "Bob")
	ann := s.Pupils[0]
	var dismissed []string
	must.Get(p.Connect("", func(reason error) { dismissed = append(dismissed, reason.Error()) }).Visit(ctx, session.Credentials{Code: ann.Code}))
	s.set(againstSage(5), "")
	must.Do(s.desk.Rename(ctx, ann.ID, "Anna"))
	wantError(t, s.desk.Rename(ctx, ann.ID, "bob"), "already")
	fresh := must.Get(s.desk.Recode(ctx, ann.ID))
	wantError(t, errorOf(p.signIn(ann.Code)), "nobody has")
	must.Do(s.desk.Remove(ctx, ann.ID))
	wantError(t, errorOf(p.signIn(fresh.Code)), "no longer in that class")
	if len(dismissed) != 2 || !strings.Contains(dismissed[0], "new code") {
		t.Errorf("%q", dismissed)
	}

	p.disk.Set(disktest.Full)
	wantError(t, errorOf(s.desk.Undo(ctx)), "full")
	p.disk.Set(disktest.None)
	var undone []string
	for range 4 {
		undone = append(undone, must.Get(s.desk.Undo(ctx)))
	}
	wantError(t, errorOf(s.desk.Undo(ctx)), "nothing")
	back := must.Get(p.signIn(ann.Code))
	if back.Account.Settings().Name != "Ann" || back.Class.Tasks() != nil || undone[3] != "setting Task 1" {
		t.Errorf("after %q: %+v", undone, back.Account.Settings())
	}
}
