package ui

import (
	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// formView is a column of fields: options, settings or a code.
type formView struct {
	*app
	form *menu.Form
	// fields are the form's as of the last change. Drawing reads only these, so
	// it is safe while the form is being submitted.
	fields []form.Field
	// inputs has the text input of each field, by its index. A choice's is unused.
	inputs []textinput.Model
	cursor int
}

func newFormView(a *app, f *menu.Form) *formView {
	v := &formView{app: a, form: f}
	v.reload()
	return v
}

// reload asks for the fields again, as one choice can bring up others.
func (f *formView) reload() {
	f.fields = f.form.Fields()
	f.cursor = min(f.cursor, len(f.fields)-1)
	f.inputs = make([]textinput.Model, len(f.fields))
	for i, field := range f.fields {
		if field.IsText() {
			f.inputs[i] = newInput(field)
		}
	}
}

func newInput(field form.Field) textinput.Model {
	input := textinput.New()
	input.Prompt = ""
	input.CharLimit = field.MaxLength
	// Over SSH ctrl+v would read the host's clipboard. A terminal's own paste still works.
	input.KeyMap.Paste.SetEnabled(false)
	// The zero styles have a cursor that does not blink, so no timer runs.
	input.SetStyles(textinput.Styles{})
	input.SetValue(field.Text)
	input.Focus()
	return input
}

func (f *formView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case rowClicked:
		f.cursor = msg.row
	case tea.KeyPressMsg:
		return f.press(msg)
	case tea.PasteMsg:
		return f.editText(msg)
	}
	return nil
}

func (f *formView) press(press tea.KeyPressMsg) tea.Cmd {
	field := f.fields[f.cursor]
	dx, dy := keys.Direction(press)
	typedLetter := field.IsText() && press.Text != ""
	switch {
	case key.Matches(press, keys.Enter):
		return f.do(f.form.Submit)
	case key.Matches(press, keys.Back):
		return f.back()
	case key.Matches(press, keys.Tab):
		f.cursor = draw.Cycle(f.cursor, 1, len(f.fields))
	case dy != 0 && !typedLetter:
		f.cursor = draw.Cycle(f.cursor, dy, len(f.fields))
	case field.IsText():
		return f.editText(press)
	case dx != 0:
		stepChoice(field, dx)
		f.reload()
		f.restyle()
		return f.reportIfUnsaved()
	default:
		return f.commonKey(press)
	}
	return nil
}

func (f *formView) editText(msg tea.Msg) tea.Cmd {
	field := f.fields[f.cursor]
	if !field.IsText() {
		return nil
	}
	f.inputs[f.cursor], _ = f.inputs[f.cursor].Update(msg)
	field.Edit(f.inputs[f.cursor].Value())
	return f.reportIfUnsaved()
}
