package ui

import (
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
)

// form is a column of fields: options, settings or a code.
type form struct {
	*app
	title, action string
	// fields is asked afresh each time, as one choice can bring up others.
	fields func() []field
	submit func() tea.Cmd
	// edited, if set, hears of each change to a line of text.
	edited func()
	cursor int
	note   message
}

// field is a choice, which has change, or a line of text, which has input.
type field struct {
	label, about string
	value        string
	change       func(step int)
	input        *textinput.Model
}

func newInput(placeholder string, limit int) *textinput.Model {
	input := textinput.New()
	input.Prompt, input.Placeholder, input.CharLimit = "", placeholder, limit
	// Over SSH ctrl+v would read the host's clipboard. A terminal's own paste still works.
	input.KeyMap.Paste.SetEnabled(false)
	// The zero styles have a cursor that does not blink, so no timer runs.
	input.SetStyles(textinput.Styles{})
	input.Focus()
	return &input
}

func (f *form) current() (field, int) {
	fields := f.fields()
	f.cursor = min(f.cursor, len(fields)-1)
	return fields[f.cursor], len(fields)
}

func (f *form) update(msg tea.Msg) tea.Cmd {
	field, count := f.current()
	key, isKey := msg.(tea.KeyPressMsg)
	if isKey {
		f.note = message{}
	}
	dx, dy, _ := direction(key.String())
	switch pressed := key.String(); {
	case pressed == "enter":
		return f.submit()
	case pressed == "esc":
		return f.back()
	case pressed == "tab":
		f.cursor = cycle(f.cursor, 1, count)
	case dy != 0 && (field.input == nil || key.Text == ""):
		f.cursor = cycle(f.cursor, dy, count)
	case field.input != nil:
		*field.input, _ = field.input.Update(msg)
		if f.edited != nil {
			f.edited()
		}
	case dx != 0:
		field.change(dx)
	case isKey:
		return f.everywhere(pressed)
	}
	return nil
}

func (f *form) page() page {
	field, count := f.current()
	p := page{title: f.title, body: f.body, message: f.note, typing: field.input != nil, keys: []key{{"enter", f.action}}}
	if field.input == nil {
		p.keys = append(p.keys, key{"←→", "change"})
	}
	if count > 1 {
		p.keys = append(p.keys, key{"↑↓", "choose"})
	}
	if field.input == nil {
		p.keys = append(p.keys, key{"esc", "back"})
	}
	if p.message.text == "" {
		p.message.text = field.about
	}
	for _, field := range f.fields() {
		p.about = append(p.about, field.label+": "+field.about)
	}
	return p
}

func (f *form) body(at size) []string {
	const labels = 14
	t, fields := f.theme, f.fields()
	indent := spaces((at.w - 50) / 3)
	room := at.w - len(indent) - labels - 4
	var lines []string
	focus := 0
	for i, field := range fields {
		if at.h > 2*len(fields) {
			lines = append(lines, "")
		}
		value := t.choice(shorten(field.value, room), i == f.cursor)
		if field.input != nil {
			value = "  " + f.inputView(field.input, i == f.cursor, room)
		}
		if i == f.cursor {
			focus = len(lines)
		}
		lines = append(lines, indent+pad(t.pointer(i == f.cursor, field.label), labels)+value)
	}
	return around(lines, focus, at.h)
}

func (f *form) inputView(input *textinput.Model, active bool, w int) string {
	switch {
	case input.Value() == "" && active:
		return f.theme.accent.paint("▏") + f.theme.faint.paint(shorten(input.Placeholder, w))
	case input.Value() == "":
		return f.theme.faint.paint(shorten(input.Placeholder, w))
	case !active:
		return shorten(input.Value(), w)
	}
	if input.Width() != w {
		input.SetWidth(w)
		input.SetCursor(input.Position()) // scrolls the text to the new width
	}
	return shorten(input.View(), w+2)
}

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
