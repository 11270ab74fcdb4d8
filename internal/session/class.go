package session

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
)

// MaySignIn reports whether there is a class to sign in to, and the player is not in one.
func (v *Visit) MaySignIn() bool {
	return v.Online && v.Account.Profile().Class == 0 && v.services.School.HasClasses()
}

// OpenUsual has a visit that asks for nothing else open with the desk, if it is a teacher's.
func (v *Visit) OpenUsual() {
	if v.Account.Identity().Teacher() {
		v.Opening.Page = DeskPage
	}
}

// Answer opens what a call is to: a game or a lesson.
func (v *Visit) Answer(ctx context.Context, call class.Call) (Opening, error) {
	if call.Room == "" {
		return v.OpenTask(ctx, call.Task)
	}
	handle, err := v.Games.Join(ctx, string(call.Room))
	return Opening{Game: handle}, err
}

// OpenTask opens a task's lesson, or its game: the try that is unfinished, or else a new one.
func (v *Visit) OpenTask(ctx context.Context, task model.Task) (opening Opening, err error) {
	if task.Game == nil {
		lesson, err := learn.Find(task.Lesson)
		return Opening{Lesson: &lesson}, err
	}
	const farMoreThanTheLimit = 1000
	unfinished, _ := v.Games.Unfinished(ctx, farMoreThanTheLimit) // if they cannot be read, a new try loses nothing
	if i := slices.IndexFunc(unfinished, func(s model.Summary) bool { return s.Task == task.Number }); i >= 0 {
		opening.Game, err = v.Games.Open(ctx, unfinished[i].ID)
		return opening, err
	}
	plan, err := catalog.PlanOf(*task.Game, false)
	if err != nil {
		return opening, err
	}
	plan.Task = task.Number
	opening.Game, err = v.Games.Start(ctx, plan)
	return opening, err
}

// OpenCurrentTask has the visit open with the latest task.
func (v *Visit) OpenCurrentTask() (err error) {
	tasks := v.Class.Tasks()
	switch {
	case !v.Account.Identity().Pupil():
		return errors.New("only a pupil has a task; put signin and your code before the word task")
	case len(tasks) == 0:
		return errors.New("your teacher has not set a task yet")
	case v.Class.Rules().Paused: // they wait at the menu, which has it
		return nil
	}
	v.Opening, err = v.OpenTask(v.Context(), tasks[len(tasks)-1].Task)
	return err
}

// Addresses are how players reach the server.
func (v *Visit) Addresses(ctx context.Context) (model.Addresses, error) {
	return v.services.store.Addresses(ctx)
}

// AnybodysGame returns any game and its first player's seat. It is only for whoever runs Recess on this machine, and so owns its data.
func (v *Visit) AnybodysGame(ctx context.Context, id model.GameID) (model.Game, game.Seat, error) {
	if v.Online {
		return model.Game{}, game.Nobody, model.ErrNoGame
	}
	g, err := v.services.Games.Game(ctx, id)
	if errors.Is(err, model.ErrNoGame) {
		err = fmt.Errorf("%w as %d; recess results lists them", err, id)
	}
	return g, max(g.Seats.First(func(seat model.Seat) bool { return seat.Player != "" }), 0), err
}
