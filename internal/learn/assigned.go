package learn

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
)

// How a vote on one heap is stored.
const (
	HotVote  = 'h'
	ColdVote = 'c'
)

// Assignment is the task that a lesson has been set as. The zero Assignment is none.
type Assignment struct {
	Task model.TaskNumber
	// Voting reports whether the class is voting, and so may not be told the answers yet.
	Voting func() bool
}

// startAssigned goes on from where the pupil left the task, whatever they had done of the lesson before it was set.
func (r *Run) startAssigned() {
	r.work.Tries = max(r.work.Tries, 1)
	r.beginStep(min(r.work.Step, len(r.Lesson.Steps)-2))
	if r.work.Step == 0 && r.Lesson.VoteTo > 0 && (r.assignment.Voting() || r.work.Votes != "") {
		r.task = newBallot(r)
	}
}

// keepWork does nothing for a lesson that was not set.
func (r *Run) keepWork() {
	if r.assignment.Task == 0 {
		return
	}
	if r.Passed {
		r.work.Passed = time.Now()
	}
	r.learner.AddLearning(model.Learning{Work: map[model.TaskNumber]model.LessonWork{r.assignment.Task: r.work}})
}

// ballot has a pupil mark every heap with no word on whether they are right, until their teacher reveals the answers.
type ballot struct {
	View
	run *Run
}

func newBallot(r *Run) *ballot {
	b := &ballot{run: r}
	b.show()
	return b
}

func (b *ballot) complete() bool { return len(b.run.work.Votes) >= b.run.Lesson.VoteTo }

// show has the pupil's own marks in the chart, right or wrong.
func (b *ballot) show() {
	votes, last := b.run.work.Votes, b.run.Lesson.VoteTo
	heap := min(len(votes)+1, last)
	b.View = askingMark(heap)
	b.Chart = newChart(HotAndCold, 0, last)
	for i := range min(len(votes), last) {
		b.Chart.Cells[i].Mark = votes[i : i+1]
		b.Chart.Cells[i].Cold = votes[i] == ColdVote
	}
	if b.complete() {
		b.Chart.Focus = last
		b.Prompt = "Those are your votes. Your teacher will reveal the answers."
		b.Choices = []string{"see the answers"}
		return
	}
	b.Chart = b.Chart.asking(heap)
}

func (b *ballot) answer(a Answer) error {
	work := &b.run.work
	voting := b.run.assignment.Voting()
	switch {
	case voting && b.complete():
		return errors.New("not yet: wait for your teacher")
	case voting:
		work.Votes += string([]byte{hotChoice: HotVote, coldChoice: ColdVote}[a.Choice])
		b.show()
	default:
		b.reveal()
	}
	return nil
}

func (b *ballot) reveal() {
	work := &b.run.work
	var wrong []int
	for i, vote := range work.Votes {
		if (vote == ColdVote) != IsCold(i+1) {
			wrong = append(wrong, i+1)
		}
	}
	work.Chances += len(work.Votes)
	work.Found += len(work.Votes) - len(wrong)
	work.Step = slices.IndexFunc(b.run.Lesson.Steps, func(step Step) bool { return !slices.Contains(step.Do, Mark) })

	last := b.run.Lesson.VoteTo
	b.Chart = newChart(HotAndCold, last, last)
	b.Prompt = "Here are the answers."
	b.Choices = []string{"go on"}
	said := fmt.Sprintf("You had %d of %s right.", len(work.Votes)-len(wrong), text.Count(len(work.Votes), "vote"))
	if wrong != nil {
		said += " Your first slip: " + whyMarked(wrong[0])
	}
	b.settle(true, said)
}
