package class

import (
	"cmp"
	"errors"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
)

var (
	errStudyLocked = errors.New("there are no puzzles or other lessons while your teacher has help locked")
	errVoting      = errors.New("there are no puzzles or other lessons until the class's vote is over")
)

// CheckOpen refuses a lesson, or for no name the puzzles, that the class may not have open.
func (a *Attendee) CheckOpen(lesson string) (refusal error) {
	a.asPupil(func(room *classroom, _ *pupil) {
		inHand := taskInHand(&room.class)
		switch {
		case lesson != "" && lesson == inHand.Lesson:
		case inHand.Voting:
			refusal = errVoting
		case room.class.Rules().Kept && (lesson == "" || lesson != currentTask(&room.class).Lesson):
			refusal = model.ErrKept
		case room.class.Locked && (lesson == "" || lesson != currentTask(&room.class).Lesson):
			refusal = errStudyLocked
		}
	})
	return refusal
}

// CheckAnswer refuses any answer during a pause.
func (a *Attendee) CheckAnswer() error {
	if a.Rules().Paused {
		return model.ErrPaused
	}
	return nil
}

// CheckStudy is [Attendee.CheckOpen] for an answer, which a pause holds up too.
func (a *Attendee) CheckStudy(lesson string) error {
	return cmp.Or(a.CheckAnswer(), a.CheckOpen(lesson))
}

// Assignment returns the task that a lesson was last set as. Its task is 0 if there is none.
func (a *Attendee) Assignment(lesson string) (assignment learn.Assignment) {
	a.asPupil(func(room *classroom, _ *pupil) {
		assignment.Task = latestTask(&room.class, func(task model.Task) bool { return task.Lesson == lesson }).Number
		if inHand := taskInHand(&room.class); inHand.Voting && inHand.Lesson == lesson {
			assignment.Task = inHand.Number
		}
	})
	assignment.Vote = func() learn.VoteStage {
		if state := a.State(); state.InHand == assignment.Task {
			return state.Vote
		}
		return learn.NoVoteOpen
	}
	return assignment
}
