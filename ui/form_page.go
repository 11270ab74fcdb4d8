package ui

import (
	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

func (f *formView) page() page {
	field := f.fields[f.cursor]
	p := page{
		title:   f.form.Title,
		body:    f.body,
		message: message{text: field.About},
		keys:    []key.Binding{keys.As(keys.Enter, f.form.Action)},
		noHelp:  field.IsText(),
	}
	if !field.IsText() {
		p.keys = append(p.keys, keys.LeftRight)
	}
	if len(f.fields) > 1 {
		p.keys = append(p.keys, keys.UpDown)
	}
	if !p.noHelp {
		p.keys = append(p.keys, keys.Back)
	}
	for _, field := range f.fields {
		p.about = append(p.about, field.Label+": "+field.About)
	}
	return p
}

func (f *formView) body(a draw.Area) {
	const widest, usualFields = 64, 7
	spacing := 1 + f.window.Gap()
	rows := spacing*max(len(f.fields), usualFields) + 2
	a = f.underPicture(a, rows+2-2*f.window.Gap(), previewOf(f.form.Game, 0)).PaddedPanel(rows)
	a = a.Centred(draw.Size{W: widest, H: a.H})
	if a.H >= rows {
		a.Button(draw.PointerWidth, spacing*len(f.fields)+2-spacing, f.form.Action, true, draw.KeyTarget(tea.KeyEnter))
	}
	top := draw.FirstShown(len(f.fields), f.cursor, a.H)
	for i := top; i < min(top+a.H, len(f.fields)); i++ {
		f.drawField(a.Row(spacing*(i-top)), i)
	}
}

func (f *formView) drawField(row draw.Area, i int) {
	const labelWidth = 14
	t := row.Theme
	field := f.fields[i]
	active := i == f.cursor
	row.Write(draw.PointerWidth, 0, t.Plain.Of(field.Label))
	row.Clickable(draw.RowTarget(i))
	value := row.Part(labelWidth+2, 0, row.W-labelWidth-4, 1)
	switch {
	case field.IsText():
		value.Write(0, 0, inputSpans(t, f.inputs[i], field.Placeholder, active, value.W)...)
	case active:
		row.Choice(labelWidth, 0, draw.Shorten(field.Value(), value.W), tea.KeyLeft, tea.KeyRight)
	default:
		value.Write(0, 0, t.Plain.Of(draw.Shorten(field.Value(), value.W)))
	}
	if !active {
		return
	}
	row.Write(0, 0, t.Accent.Of("▸"))
	if field.IsText() && !t.Filled() { // reversing the whole row would hide the cursor
		row = row.TakeLeft(labelWidth)
	}
	row.Highlight()
}

// inputSpans takes a copy of the input, which it fits to the width.
func inputSpans(t *draw.Theme, input textinput.Model, placeholder string, active bool, w int) []draw.Span {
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
