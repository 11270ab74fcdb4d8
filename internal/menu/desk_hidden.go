package menu

import (
	"context"

	"github.com/recess/recess/internal/catalog/form"
)

// withNamesShown wraps an action that shows a real name or a code. While the names are hidden, it asks the teacher to show them first.
func (m *Menus) withNamesShown(do func(context.Context) (Outcome, error)) func(context.Context) (Outcome, error) {
	return func(ctx context.Context) (Outcome, error) {
		if m.visit.Class.HidesNames() {
			return Outcome{Form: m.showNamesForm(do)}, nil
		}
		return do(ctx)
	}
}

// formWithNamesShown is [Menus.withNamesShown] for a form.
func (m *Menus) formWithNamesShown(makeForm func() *Form) *Form {
	if !m.visit.Class.HidesNames() {
		return makeForm()
	}
	return m.showNamesForm(func(context.Context) (Outcome, error) { return Outcome{Form: makeForm()}, nil })
}

// showNamesForm is a form and not a question, so that a yes given out of habit shows nothing.
func (m *Menus) showNamesForm(then func(context.Context) (Outcome, error)) *Form {
	const about = "That would show real names or codes. Once this window is off the projector, change this to shown."
	shows := false
	fields := func() []form.Field {
		return []form.Field{form.Switch("Names", about, "hidden", "shown", shows, func(chosen bool) { shows = chosen })}
	}
	submit := func(ctx context.Context) (Outcome, error) {
		if !shows {
			return Outcome{Notice: "The names are hidden still, so nothing was done."}, nil
		}
		if err := m.visit.Class.Desk().HideNames(false); err != nil {
			return Outcome{}, err
		}
		return then(ctx)
	}
	return &Form{Title: "Names are hidden", Action: "go on", Forgets: true, Fields: fields, Submit: submit}
}
