package class

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/route"
)

// Kinds has a line for each kind of task, in the order in which a teacher is offered them.
var Kinds = []Kind{gameTask{}, lessonTask{}}

// Kind is everything that differs from one kind of task to another.
type Kind interface {
	Name() model.TaskKind
	// Drafts returns a blank draft for each choice that the kind adds to the list of tasks to set.
	Drafts() []Draft
	// Game is the game whose picture goes with a task.
	Game(model.Task) game.Name
	// Open opens a task for the pupil whose games these are.
	Open(context.Context, *match.Player, model.Task) (route.Opened, error)
	// Title says what a task of this kind is, in a few words.
	Title(model.Task) string
	// Status says how far some work has got.
	Status(Work) Status
	// Mark marks some work, and returns when it was first finished.
	Mark(Work) (Mark, time.Time)
}

// Draft is a task that a teacher is putting together, in the desk's form or on the command line.
type Draft interface {
	// Word chooses the draft on the command line, and Label in the form.
	Word() string
	Label() string
	// Fields are the form's fields for the draft as it stands.
	Fields(catalog.Offer) []form.Field
	// BindFlags adds the draft's flags. Call read once they are parsed, with the words that follow the draft's own.
	BindFlags(*pflag.FlagSet) (read func(words []string) error)
	// Task returns the finished task. With a due date it is homework.
	Task(due model.Date) (model.Task, error)
}

// ErrWrongWords refuses the words that follow a draft's own on the command line.
var ErrWrongWords = errors.New("those words are no task")

// Drafts returns a blank draft for every choice of every kind.
func Drafts() []Draft {
	var drafts []Draft
	for _, kind := range Kinds {
		drafts = append(drafts, kind.Drafts()...)
	}
	return drafts
}

// KindOf returns a task's kind.
func KindOf(task model.Task) Kind {
	return Kinds[slices.IndexFunc(Kinds, func(kind Kind) bool { return kind.Name() == task.Kind })]
}

// Work is what one pupil has done at one task.
type Work struct {
	// Best is the best result of their games.
	Best Status
	// Tries are their stored games, the oldest first. They are read only for a mark.
	Tries  []model.SetSeat
	Lesson model.LessonWork
}
