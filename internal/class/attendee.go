package class

import (
	"errors"
	"time"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
)

var (
	errStudyLocked = errors.New("there are no puzzles or other lessons while your teacher has help locked")
	errVoting      = errors.New("there are no puzzles or other lessons until the class's vote is over")
)

// Attendee is one window's place in its player's class. For a player who is in none it allows everything, and never has news.
type Attendee struct {
	school   *School
	class    model.ClassID
	identity model.Identity
	// code is the one that they came in with.
	code    model.CodeHash
	changed chan struct{}

	// The school's mutex guards the rest. The two are the last task and room that the window was called to.
	calledTask model.TaskNumber
	calledRoom model.RoomCode
	hidesNames bool
}

// Attend has a window counted as here until it leaves. The tasks that were set before do not call it away.
func (s *School) Attend(player model.Profile) *Attendee {
	a := &Attendee{school: s, class: player.Class, identity: player.Identity, code: player.Code}
	s.in(a.class, func(room *classroom) {
		a.changed = make(chan struct{}, 1)
		a.calledTask = model.TaskNumber(len(room.class.Tasks))
		room.attendees[a] = struct{}{}
		room.pupil(a.identity).lastMove = time.Now()
		room.tellDesks()
	})
	return a
}

// Leave is for when the window closes.
func (a *Attendee) Leave() {
	a.school.in(a.class, func(room *classroom) {
		delete(room.attendees, a)
		room.tellDesks()
	})
}

// IsPupil reports whether the window is a pupil's.
func (a *Attendee) IsPupil() bool { return a.identity.Pupil() }

// asPupil does nothing for anybody else.
func (a *Attendee) asPupil(work func(*classroom, *pupil)) {
	if a.identity.Pupil() {
		a.school.in(a.class, func(room *classroom) { work(room, room.pupil(a.identity)) })
	}
}

// Changed receives when there may be a new [Attendee.State] or a call. It is nil outside a class.
func (a *Attendee) Changed() <-chan struct{} { return a.changed }

func (a *Attendee) signal() {
	select {
	case a.changed <- struct{}{}:
	default:
	}
}

// Name is the class's, or empty.
func (a *Attendee) Name() (name string) {
	a.school.in(a.class, func(room *classroom) { name = room.class.Name })
	return name
}

// Rules are what the pupil may not do for now.
func (a *Attendee) Rules() (rules model.ClassRules) {
	a.asPupil(func(room *classroom, _ *pupil) {
		rules = model.ClassRules{Locked: room.class.Locked, Paused: room.class.Paused}
	})
	return rules
}

// HidesNames reports whether a teacher's window is showing no names.
func (a *Attendee) HidesNames() (hides bool) {
	a.school.in(a.class, func(*classroom) { hides = a.hidesNames })
	return hides
}

// MayIdle reports whether the window has a reason for its silence: a pause, or a class to watch.
func (a *Attendee) MayIdle() (may bool) {
	a.school.in(a.class, func(room *classroom) {
		may = room.class.Paused || a.identity.Teacher() && len(room.present()) > 0
	})
	return may
}

// CheckOpen refuses a lesson, or for no name the puzzles, that the class may not have open.
func (a *Attendee) CheckOpen(lesson string) (refusal error) {
	a.asPupil(func(room *classroom, _ *pupil) {
		inHand := taskInHand(&room.class)
		switch {
		case lesson != "" && lesson == inHand.Lesson:
		case inHand.Voting:
			refusal = errVoting
		case room.class.Locked && (lesson == "" || lesson != currentTask(&room.class).Lesson):
			refusal = errStudyLocked
		}
	})
	return refusal
}

// CheckStudy is [Attendee.CheckOpen] for an answer, which a pause holds up too.
func (a *Attendee) CheckStudy(lesson string) error {
	if a.Rules().Paused {
		return model.ErrPaused
	}
	return a.CheckOpen(lesson)
}

// Assignment returns the task that a lesson was last set as. Its task is 0 if there is none.
func (a *Attendee) Assignment(lesson string) (assignment learn.Assignment) {
	a.asPupil(func(room *classroom, _ *pupil) {
		assignment.Task = latestTask(&room.class, func(task model.Task) bool { return task.Lesson == lesson }).Number
		if inHand := taskInHand(&room.class); inHand.Voting && inHand.Lesson == lesson {
			assignment.Task = inHand.Number
		}
	})
	assignment.Voting = func() bool { return a.State().Voting == assignment.Task }
	return assignment
}

// Doing tells the desk what the window has open, in a few words. A game tells of itself.
func (a *Attendee) Doing(what string) {
	a.asPupil(func(room *classroom, p *pupil) {
		if p.doing != what {
			p.doing = what
			p.misses = 0
			p.lastMove = time.Now()
			room.tellDesks()
		}
	})
}

// NoteAnswer tells the desk of an answer in a lesson or a puzzle, and of the pupil's work as it now stands.
func (a *Attendee) NoteAnswer(missed bool, learning model.Learning) {
	a.asPupil(func(room *classroom, p *pupil) {
		p.lastMove = time.Now()
		p.addWork(learning.Work)
		if missed {
			p.misses++
		}
		room.tellDesks()
	})
}

// Assigned is a task, and how far one pupil has got with it.
type Assigned struct {
	model.Task
	Status Status
}

// Tasks lists a pupil's, the oldest first.
func (a *Attendee) Tasks() (tasks []Assigned) {
	a.asPupil(func(room *classroom, p *pupil) {
		for _, task := range Tasks(&room.class) {
			tasks = append(tasks, Assigned{task, p.statusOf(task)})
		}
	})
	return tasks
}

// Standings are those of the class's latest tournament, or nil if it has had none.
func (a *Attendee) Standings() (standings *Standings) {
	a.school.in(a.class, func(room *classroom) { standings = standingsOf(&room.class, room.legs) })
	return standings
}
