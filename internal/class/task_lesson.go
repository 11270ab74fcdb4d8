package class

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/route"
)

// lessonTask is one of the lessons, marked by the pupil's answers.
type lessonTask struct{}

const lessonKind model.TaskKind = "lesson"

// LessonTask returns the task of passing a lesson. With a due date it is homework, which has no vote.
func LessonTask(lesson learn.Lesson, due model.Date) model.Task {
	return model.Task{Kind: lessonKind, Lesson: lesson.Name, Due: due, Voting: lesson.VoteTo > 0 && due == ""}
}

func (lessonTask) Name() model.TaskKind { return lessonKind }

func (lessonTask) Title(task model.Task) string {
	lesson, _ := learn.Find(task.Lesson) // lessons keep their names from release to release
	return "the lesson " + lesson.Title
}

func (lessonTask) Status(work Work) Status {
	switch {
	case !work.Lesson.Passed.IsZero():
		return Done
	case work.Lesson.Tries > 0:
		return Unfinished
	}
	return NotStarted
}

// Mark counts the votes of a pupil who has not looked at their answers, once those are out. The first try ends when a check is failed.
func (k lessonTask) Mark(work Work) (Mark, time.Time) {
	done := work.Lesson
	if done.Chances == 0 && !work.Task.Voting {
		done.Found, done.Chances = learn.MarkVotes(done)
	}
	mark := markOfAnswers(k.Status(work), done.Found, done.Chances)
	mark.Tries = done.Tries
	mark.BestTry = done.Tries
	if done.FirstChances > 0 {
		mark.FirstStatus = Unfinished
		mark.FirstAccuracy = new(percentRight(done.FirstFound, done.FirstChances))
	}
	return mark, done.Passed
}

func (k lessonTask) Step(work Work) string {
	lesson, _ := learn.Find(work.Task.Lesson)
	switch {
	case k.Status(work) != Unfinished:
		return ""
	case work.Task.Voting:
		return fmt.Sprintf("vote %d of %d", len(votesNow(work)), lesson.VoteTo)
	}
	return fmt.Sprintf("step %d of %d", work.Lesson.Step+1, len(lesson.Steps))
}

func (lessonTask) Misses(work Work, _ *model.Game) (misses []learn.Miss) {
	lesson, _ := learn.Find(work.Task.Lesson)
	for _, slip := range work.Lesson.Slips {
		if miss, isKnown := lesson.MissOf(slip); isKnown {
			misses = append(misses, miss)
		}
	}
	return misses
}

func (lessonTask) Game(model.Task) game.Name { return learn.PuzzleGame }

func (lessonTask) Open(_ context.Context, _ *match.Player, task model.Task) (route.Opened, error) {
	return route.Opened{Route: route.Lesson.With(task.Lesson), Task: task.Number}, nil
}

func (lessonTask) Drafts() []Draft { return []Draft{&lessonDraft{learn.Lessons()[0]}} }

type lessonDraft struct{ lesson learn.Lesson }

func (*lessonDraft) Word() string  { return string(lessonKind) }
func (*lessonDraft) Label() string { return "A lesson" }

func (d *lessonDraft) Fields(catalog.Offer) []form.Field {
	lessons := learn.Lessons()
	chosen := slices.IndexFunc(lessons, func(lesson learn.Lesson) bool { return lesson.Name == d.lesson.Name })
	title := func(i int) string { return lessons[i].Title }
	choose := func(i int) { d.lesson = lessons[i] }
	return []form.Field{form.Choice("Lesson", "It is marked by the answers that they give.", form.Range(0, len(lessons)-1), title, chosen, choose)}
}

func (d *lessonDraft) BindFlags(*pflag.FlagSet, catalog.Offer) func([]string) error {
	return func(words []string) (err error) {
		if len(words) == 0 {
			return ErrWrongWords
		}
		d.lesson, err = learn.Find(strings.Join(words, " "))
		return err
	}
}

func (d *lessonDraft) Task(due model.Date) (model.Task, error) { return LessonTask(d.lesson, due), nil }
