package view

import (
	"charm.land/bubbles/v2/textinput"

	"github.com/recess/recess/internal/term/frame"
	"github.com/recess/recess/ui/internal/draw"
)

// NewInput returns a text input that has the keys.
func NewInput(value string, longest int) textinput.Model {
	input := textinput.New()
	input.Prompt = ""
	input.CharLimit = longest
	// Over SSH ctrl+v would read the host's clipboard. A terminal's own paste still works.
	input.KeyMap.Paste.SetEnabled(false)
	// The zero styles have a cursor that does not blink, so no timer runs.
	input.SetStyles(textinput.Styles{})
	input.SetValue(value)
	input.Focus()
	return input
}

// InputSpans returns how a text input looks. It takes a copy of the input, which it fits to the width.
func InputSpans(t *draw.Theme, input textinput.Model, placeholder string, active bool, w int) []draw.Span {
	hint := t.Muted.Of(draw.Shorten(placeholder, w-1))
	switch {
	case input.Value() == "" && active:
		return []draw.Span{t.Accent.Of("▏"), hint}
	case input.Value() == "":
		return []draw.Span{hint}
	case !active:
		return []draw.Span{t.Plain.Of(draw.Shorten(input.Value(), w))}
	}
	// Going to the end and back scrolls the text to the width.
	position := input.Position()
	input.SetWidth(w - 3)
	input.CursorEnd()
	input.SetCursor(position)
	return t.Line(draw.Shorten(input.View(), w), t.Bold)
}

// FieldOf describes a text input to a browser.
func FieldOf(label string, input textinput.Model) frame.Field {
	return frame.Field{Label: label, Text: input.Value(), Longest: input.CharLimit}
}
