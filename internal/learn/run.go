package learn

import (
	"fmt"
	"slices"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/model"
)

// missesAllowed is how many a check forgives. One more sends the learner back to practise.
const missesAllowed = 1

// Run is one learner's way through a lesson.
type Run struct {
	Lesson Lesson
	// Passed means that the check has been.
	Passed bool

	learner Learner
	dice    *game.Dice
	step    int
	// right and missed count the step's tasks.
	right, missed int
	task          task
	// asked are the questions so far, and solutions their answers.
	asked, solutions []string

	assignment Assignment
	work       model.LessonWork
}

// Start begins a lesson, or goes on from where the learner left it. The seed draws its positions.
func Start(lesson Lesson, learner Learner, seed game.Seed) *Run {
	r := &Run{Lesson: lesson, learner: learner, dice: seed.Dice(0, game.Chance, game.ForDeal)}
	learning := learner.Profile().Learning
	if assignment := learner.Assignment(lesson.Name); assignment.Task != 0 && learning.Work[assignment.Task].Passed.IsZero() {
		r.assignment = assignment
		r.work = learning.Work[assignment.Task]
		r.startAssigned()
		return r
	}
	progress := learning.Lessons[lesson.Name]
	if progress.Done {
		progress.Step = 0
	}
	// Nobody comes back straight to the check, or leaving would forgive its misses.
	r.beginStep(min(progress.Step, len(lesson.Steps)-2))
	return r
}

// View is the task in hand.
func (r *Run) View() View { return *r.task.view() }

// Say is the step's few lines.
func (r *Run) Say() []string { return r.Lesson.Steps[r.step].Say }

// Step counts from 0.
func (r *Run) Step() int { return r.step }

// InCheck reports whether the learner has reached the lesson's last step.
func (r *Run) InCheck() bool { return r.step == len(r.Lesson.Steps)-1 }

// IsVote reports whether the task in hand is a class's vote.
func (r *Run) IsVote() bool {
	_, isVote := r.task.(*ballot)
	return isVote
}

// Progress has the parts that matter least first: "step 2 of 4", "3 of 8".
func (r *Run) Progress() []string {
	if r.IsVote() {
		return []string{"the class's vote"}
	}
	parts := []string{fmt.Sprintf("step %d of %d", r.step+1, len(r.Lesson.Steps))}
	if r.InCheck() {
		parts[0] = "the check"
	}
	if r.missed > 0 && r.InCheck() {
		parts = append(parts, "1 missed")
	}
	if rounds := r.Lesson.Steps[r.step].rounds(); rounds > 1 {
		parts = append(parts, fmt.Sprintf("%d of %d", min(r.right+1, rounds), rounds))
	}
	return parts
}

// Answer answers the task in hand. It refuses an illegal move, and whatever a teacher does not allow.
func (r *Run) Answer(a Answer) error {
	if err := r.learner.CheckStudy(r.Lesson.Name); err != nil {
		return err
	}
	missed, err := answer(r.task, a)
	if err != nil {
		return err
	}
	r.countAnswer(missed)
	// The pass is kept at once, in case the learner leaves without going on.
	if r.wouldPass() && r.View().Outcome == Right {
		r.Passed = true
		r.save(model.LessonProgress{Done: true})
	}
	r.keepWork()
	r.learner.NoteAnswer(missed)
	return nil
}

// countAnswer counts a task when it is won or lost. A ballot counts its own votes.
func (r *Run) countAnswer(missed bool) {
	switch {
	case missed:
		r.work.Chances++
	case r.View().Outcome == Right && !r.IsVote():
		r.work.Chances++
		r.work.Found++
	}
}

// GoOn leaves a task that is settled, or doomed, for the next. It does nothing while one is open.
func (r *Run) GoOn() {
	outcome := r.View().Outcome
	switch {
	case outcome == Open || r.Passed:
		return
	case r.IsVote():
		r.beginStep(r.work.Step)
		return
	case outcome == Right:
		r.right++
	default:
		r.missed++
	}
	switch {
	case r.InCheck() && r.missed > missesAllowed:
		r.beginStep(r.step - 1)
		r.work.Tries++
		r.task.view().Feedback = "That was a second miss, so here is some more practice before a fresh check."
	case r.right == r.Lesson.Steps[r.step].rounds():
		r.beginStep(r.step + 1)
		r.save(model.LessonProgress{Step: r.step})
		r.work.Step = r.step
		r.keepWork()
	default:
		r.drawTask()
	}
}

func (r *Run) save(progress model.LessonProgress) {
	r.learner.AddLearning(model.Learning{Lessons: map[string]model.LessonProgress{r.Lesson.Name: progress}})
}

func (r *Run) beginStep(step int) {
	r.step = step
	r.right = 0
	r.missed = 0
	r.drawTask()
}

// drawTask draws until it has a task with no drawback, or else takes the best of many.
func (r *Run) drawTask() {
	const tries = 200
	step := r.Lesson.Steps[r.step]
	draw := makers[step.Do[r.right%len(step.Do)]]
	isSet := step.Positions != nil || step.To > 0
	best := draw(step, r.right, r.dice)
	least := r.drawback(best)
	for try := 0; try < tries && least != none && !isSet; try++ {
		next := draw(step, r.right, r.dice)
		if drawback := r.drawback(next); drawback < least {
			best, least = next, drawback
		}
	}
	r.task = best.task
	r.asked = append(r.asked, best.question)
	r.solutions = append(r.solutions, best.solution)
}

// drawback is what is wrong with setting a task, from the least to the worst.
type drawback int

const (
	none drawback = iota
	askedEarlier
	// thirdAlike is a third task in a row with one answer, so that pressing one key would pass them all.
	thirdAlike
	askedInThisStep
	// passesBlind is a game that would complete the check, and can be won without looking.
	passesBlind
)

func (r *Run) drawback(next drawn) drawback {
	match, isGame := next.task.(*duel)
	lastTwo := r.solutions[max(len(r.solutions)-2, 0):]
	switch {
	case isGame && r.wouldPass() && match.wonBlind():
		return passesBlind
	case slices.Contains(r.asked[len(r.asked)-r.right-r.missed:], next.question):
		return askedInThisStep
	case slices.Equal(lastTwo, []string{next.solution, next.solution}):
		return thirdAlike
	case slices.Contains(r.asked, next.question):
		return askedEarlier
	}
	return none
}

// wouldPass reports whether one more right task completes the check.
func (r *Run) wouldPass() bool { return r.InCheck() && r.right+1 == r.Lesson.Steps[r.step].rounds() }
