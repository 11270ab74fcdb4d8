package learn

import (
	"errors"
	"fmt"
	"slices"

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
	r.beginPractice(r.work.Step)
	if r.work.Step == 0 && r.Lesson.VoteTo > 0 && (r.assignment.Voting() || r.work.Votes != "") {
		r.at.Vote = true
		r.task = newBallot(r)
	}
}

// ballot has a pupil mark every heap with no word on whether they are right, until their teacher reveals the answers.
type ballot struct {
	View
	run *Run
}

func newBallot(r *Run) *ballot {
	b := &ballot{run: r}
	b.show()
	if len(r.at.Answers) > 0 {
		b.showAnswers()
	}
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
		b.mark()
		b.showAnswers()
	}
	return nil
}

// slips returns the heaps on which the pupil's vote was wrong.
func (b *ballot) slips() (heaps []int) {
	for i, vote := range b.run.work.Votes {
		if (vote == ColdVote) != IsCold(i+1) {
			heaps = append(heaps, i+1)
		}
	}
	return heaps
}

// mark counts the votes, and has the lesson go on after the steps that they stood for.
func (b *ballot) mark() {
	work := &b.run.work
	work.Chances += len(work.Votes)
	work.Found += len(work.Votes) - len(b.slips())
	work.Step = slices.IndexFunc(b.run.Lesson.Steps, func(step Step) bool { return !slices.Contains(step.Do, Mark) })
}

func (b *ballot) showAnswers() {
	votes := len(b.run.work.Votes)
	wrong := b.slips()
	last := b.run.Lesson.VoteTo
	b.Chart = newChart(HotAndCold, last, last)
	b.Prompt = "Here are the answers."
	b.Choices = []string{"go on"}
	said := fmt.Sprintf("You had %d of %s right.", votes-len(wrong), text.Count(votes, "vote"))
	if wrong != nil {
		said += " Your first slip: " + whyMarked(wrong[0])
	}
	b.settle(true, said)
}
