package menu

import (
	"context"
	"slices"

	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/session"
)

// The items that only a server with classes has. Class is the way to sign in, a pupil's tasks or the teacher's desk.
const (
	Class      Word = "class"
	Task       Word = "task"
	Tournament Word = "tournament"
)

func opening(o session.Opening, err error) (Outcome, error) { return Outcome{Opening: o}, err }

// classItems come first, so that enter does what the class is doing.
func classItems(v *session.Visit) []Item {
	if v.Account.Identity().Teacher() {
		return []Item{{Word: Class, Label: "Desk", Detail: v.Class.Name(), About: "See your class, and set its work.", Page: session.DeskPage}}
	}
	var items []Item
	seat := v.Class.Seat()
	if seat.Room != "" {
		items = append(items, Item{
			Word:   Tournament,
			Label:  "Tournament",
			Detail: "your game",
			Line:   "Your game in the tournament",
			About:  "Your rival is waiting.",
			Open:   func(ctx context.Context) (Outcome, error) { return opening(v.Answer(ctx, seat)) },
		})
	}
	tasks := v.Class.Tasks()
	if len(tasks) > 0 {
		items = append(items, taskItem(v, tasks[len(tasks)-1]))
	}
	if len(tasks) > 1 {
		item := Item{Word: Class, Label: "All tasks", About: "All that your teacher has set.", Form: func(*Overrides) *Form { return tasksForm(v, tasks) }}
		if slices.ContainsFunc(tasks[:len(tasks)-1], func(task class.Assigned) bool { return !task.Status.Finished() }) {
			item.Detail = "more to do"
		}
		items = append(items, item)
	}
	if standings := v.Class.Standings(); standings != nil && seat.Room == "" {
		items = append(items, Item{Word: Tournament, Label: "Tournament", Detail: "standings", About: standings.Line(), Page: session.StandingsPage})
	}
	return items
}

func taskItem(v *session.Visit, task class.Assigned) Item {
	item := Item{
		Word:   Task,
		Label:  class.Label(task.Task),
		Detail: string(task.Status),
		Line:   class.Describe(task.Task),
		About:  class.Describe(task.Task) + ".",
		Game:   learn.PuzzleGame,
		Done:   task.Status.Finished(),
		Open:   func(ctx context.Context) (Outcome, error) { return opening(v.OpenTask(ctx, task.Task)) },
	}
	if task.Game != nil {
		item.Game = task.Game.Name
	}
	return item
}

// tasksForm begins at the oldest that is still to do.
func tasksForm(v *session.Visit, tasks []class.Assigned) *Form {
	chosen := max(slices.IndexFunc(tasks, func(task class.Assigned) bool { return !task.Status.Finished() }), 0)
	name := func(i int) string { return class.Label(tasks[i].Task) + ", " + string(tasks[i].Status) }
	fields := func() []form.Field {
		about := class.Describe(tasks[chosen].Task) + "."
		return []form.Field{form.Choice("Task", about, form.Range(0, len(tasks)-1), name, chosen, func(i int) { chosen = i })}
	}
	submit := func(ctx context.Context) (Outcome, error) { return opening(v.OpenTask(ctx, tasks[chosen].Task)) }
	return &Form{Title: "Your tasks", Action: "open", Fields: fields, Submit: submit}
}

func signInItem(v *session.Visit) Item {
	const about = "The code on the slip that your teacher gave you."
	signIn := func(_ context.Context, code string) (Outcome, error) { return signedIn(v.SignIn(code)) }
	return Item{
		Word:   Class,
		Label:  "Class code",
		Detail: "on your slip",
		Line:   "Sign in to a class",
		About:  "In a class? Sign in with the code on your slip.",
		Form:   func(*Overrides) *Form { return codeForm("Class code", "Your code?", "XXXXX-XXXXX", about, signIn) },
	}
}

func signedIn(v *session.Visit, err error) (Outcome, error) {
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Visit: v, Welcome: "Welcome, " + v.Account.Settings().Name + "."}, nil
}
