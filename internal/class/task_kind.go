package class

import (
	"slices"
	"time"

	"github.com/recess/recess/internal/model"
)

// Kinds has a line for each kind of task, in the order in which a teacher is offered them.
var Kinds = []Kind{gameTask{}, lessonTask{}}

// Kind is everything that differs from one kind of task to another.
type Kind interface {
	Name() model.TaskKind
	// Title says what a task of this kind is, in a few words.
	Title(model.Task) string
	// Status says how far some work has got.
	Status(Work) Status
	// Mark marks some work, and returns when it was first finished.
	Mark(Work) (Mark, time.Time)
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
