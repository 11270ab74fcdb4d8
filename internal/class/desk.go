package class

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
)

const (
	mostTasks = 200
	mostUndos = 50
)

// ErrNotTeacher refuses every action of a desk to anybody else.
var ErrNotTeacher = errors.New("only that class's teacher can do that")

// Desk is one person's way to run one class. Anybody can have one: every action checks who is asking, against the class as it is then.
type Desk struct {
	school *School
	class  model.ClassID
	// asker is nil for the host, whose database it is.
	asker *Attendee
}

// Desk returns the attendee's way to run their own class.
func (a *Attendee) Desk() *Desk { return a.DeskOf(a.class) }

// DeskOf returns the attendee's way to run any class.
func (a *Attendee) DeskOf(class model.ClassID) *Desk {
	return &Desk{school: a.school, class: class, asker: a}
}

// HostDesk returns the host's desk for the class of that name, in any letter case.
func (s *School) HostDesk(ctx context.Context, name string) (*Desk, error) {
	classes, err := s.store.Classes(ctx)
	if err != nil {
		return nil, err
	}
	for _, class := range classes {
		if text.SameName(class.Name, text.Name(name)) {
			return &Desk{school: s, class: class.ID}, nil
		}
	}
	return nil, fmt.Errorf("%w as %q; recess class list shows them", model.ErrNoClass, text.Excerpt(name))
}

func (d *Desk) check(class *model.Class) error {
	if a := d.asker; a != nil && (a.identity != class.Teacher.Identity || a.code != class.Teacher.Code || class.Archived) {
		return ErrNotTeacher
	}
	return nil
}

// in does some quick work in the classroom, if the asker may.
func (d *Desk) in(work func(*classroom)) error {
	err := ErrNotTeacher
	d.school.in(d.class, func(room *classroom) {
		err = d.check(&room.class)
		if err == nil {
			work(room)
		}
	})
	return err
}

// Class reads the class from the store.
func (d *Desk) Class(ctx context.Context) (model.Class, error) {
	if err := d.in(func(*classroom) {}); err != nil {
		return model.Class{}, err
	}
	return d.school.store.Class(ctx, d.class)
}

// undoStep takes one action back. Words name the action.
type undoStep struct {
	words string
	undo  func(*model.Class)
}

// edit stores a change to the class, and returns once everybody has been told of it. The change may be run more than once.
func (d *Desk) edit(ctx context.Context, change func(*model.Class) error) error {
	if err := d.in(func(*classroom) {}); err != nil {
		return err
	}
	_, err := d.school.store.EditClass(ctx, d.class, func(class *model.Class) error {
		if err := d.check(class); err != nil {
			return err
		}
		return change(class)
	})
	if err == nil {
		err = d.school.follow(ctx)
	}
	if err == nil {
		d.school.seatTournament(d.class)
	}
	return err
}

// act is [Desk.edit] for a change to a class in term, which says how to take it back.
func (d *Desk) act(ctx context.Context, change func(*model.Class) (undoStep, error)) error {
	var step undoStep
	err := d.edit(ctx, func(class *model.Class) (err error) {
		if class.Archived {
			return errArchived(class)
		}
		step, err = change(class)
		return err
	})
	if err != nil {
		return err
	}
	d.school.in(d.class, func(room *classroom) {
		room.undo = append(room.undo[max(len(room.undo)-mostUndos, 0):], step)
		room.tellDesks()
	})
	return nil
}

func errArchived(class *model.Class) error {
	return fmt.Errorf("%s has ended its term; recess class archive --undo opens it again", class.Name)
}

// Undo takes the teacher's latest action back, and names it.
func (d *Desk) Undo(ctx context.Context) (string, error) {
	var steps []undoStep
	if err := d.in(func(room *classroom) { steps = slices.Clone(room.undo) }); err != nil {
		return "", err
	}
	if len(steps) == 0 {
		return "", errors.New("there is nothing to take back")
	}
	last := len(steps) - 1
	err := d.edit(ctx, func(class *model.Class) error {
		steps[last].undo(class)
		return nil
	})
	if err == nil {
		err = d.in(func(room *classroom) { room.undo = steps[:last] })
	}
	return steps[last].words, err
}

// SetTask sets a lesson or a game, and returns it with its number. Unless it is homework, it calls the pupils who are here.
func (d *Desk) SetTask(ctx context.Context, task model.Task) (model.Task, error) {
	if task.Game == nil {
		lesson, err := learn.Find(task.Lesson)
		if err != nil {
			return task, err
		}
		task.Lesson = lesson.Name
		task.Voting = lesson.VoteTo > 0 && task.Due == ""
	}
	err := d.act(ctx, func(class *model.Class) (undoStep, error) {
		if len(class.Tasks) >= mostTasks {
			return undoStep{}, fmt.Errorf("a class can have %d tasks; archive it, and make one for the new term", mostTasks)
		}
		index := len(class.Tasks)
		task.Number = model.TaskNumber(index + 1)
		class.Tasks = append(class.Tasks, task)
		if task.Due == "" {
			class.Called = time.Now()
		}
		return undoStep{"setting " + Label(task), func(class *model.Class) { class.Tasks[index].Withdrawn = true }}, nil
	})
	return task, err
}

// Reveal ends the vote, and lets the pupils see its answers.
func (d *Desk) Reveal(ctx context.Context) error {
	return d.act(ctx, func(class *model.Class) (undoStep, error) {
		task := taskInHand(class)
		if !task.Voting {
			return undoStep{}, errors.New("no vote is open; set the lesson hot-and-cold to begin one")
		}
		class.Tasks[task.Number-1].Voting = false
		return undoStep{"revealing the answers", func(class *model.Class) { class.Tasks[task.Number-1].Voting = true }}, nil
	})
}

// Lock turns the class's help off, or on again.
func (d *Desk) Lock(ctx context.Context, locked bool) error {
	return d.act(ctx, func(class *model.Class) (undoStep, error) {
		was := class.Locked
		class.Locked = locked
		words := map[bool]string{true: "locking help", false: "unlocking help"}[locked]
		return undoStep{words, func(class *model.Class) { class.Locked = was }}, nil
	})
}

// Pause stops every pupil's screen and clock, or lets them go on.
func (d *Desk) Pause(ctx context.Context, paused bool) error {
	return d.act(ctx, func(class *model.Class) (undoStep, error) {
		was := class.Paused
		setPaused(class, paused)
		words := map[bool]string{true: "pausing", false: "ending the pause"}[paused]
		return undoStep{words, func(class *model.Class) { setPaused(class, was) }}, nil
	})
}

func setPaused(class *model.Class, paused bool) {
	if class.Paused && !paused {
		class.Resumed = time.Now()
	}
	class.Paused = paused
}

// HideNames has this window show numbers in place of names, for a projector.
func (d *Desk) HideNames(hide bool) error {
	return d.in(func(room *classroom) {
		d.asker.hidesNames = hide
		room.tellDesks()
	})
}

// Archive ends the class's term, after which its codes do not work, or opens it again. Its marks stay.
func (d *Desk) Archive(ctx context.Context, archived bool) error {
	return d.edit(ctx, func(class *model.Class) error {
		class.Archived = archived
		setPaused(class, false)
		return nil
	})
}
