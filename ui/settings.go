package ui

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/text"
)

// newSettings applies and saves each change at once.
func newSettings(a *app) *form {
	f := &form{app: a, title: "Settings", action: "done", submit: a.back}
	name := newInput("none", text.MaxName)
	name.SetValue(a.session.Settings().Name)
	set := func(edit func(*store.Settings)) {
		f.note = complaint(a.session.Configure(edit))
		a.restyle()
	}
	f.edited = func() { set(func(s *store.Settings) { s.Name = name.Value() }) }
	themes := []store.Theme{store.Auto, store.Dark, store.Light}
	f.fields = func() []field {
		// A change made here takes over from the flag that was overriding it.
		theme := cmp.Or(store.Theme(a.options.Theme), a.session.Settings().Theme)
		still := a.options.NoAnimation || a.session.Settings().NoAnimation
		return []field{
			{label: "Name", input: name, about: "What other people see, and what your records say."},
			{label: "Theme", value: string(theme), about: "Auto asks your terminal for its background.", change: func(step int) {
				a.options.Theme = ""
				set(func(s *store.Settings) { s.Theme = themes[cycle(slices.Index(themes, theme), step, len(themes))] })
			}},
			{label: "Animation", value: either(still, "off", "on"), about: "Any key skips an animation.", change: func(int) {
				a.options.NoAnimation = false
				set(func(s *store.Settings) { s.NoAnimation = !still })
			}},
		}
	}
	return f
}

func newReturnForm(a *app) *form {
	return newCodeForm(a, "Return code", "XXXX-XXXX-XXXX-XXXX", "The code that you were shown on an earlier visit.",
		func(code string, note *message) tea.Cmd {
			if *note = complaint(a.session.Return(code)); note.text != "" {
				return nil
			}
			a.restyle()
			a.views = []view{newMenu(a)}
			return a.top().update(shown{})
		})
}

func newCodeForm(a *app, title, placeholder, about string, try func(string, *message) tea.Cmd) *form {
	code := newInput(placeholder, 24)
	f := &form{app: a, title: title, action: "go", fields: func() []field { return []field{{label: "Code", input: code, about: about}} }}
	f.submit = func() tea.Cmd { return try(code.Value(), &f.note) }
	return f
}
