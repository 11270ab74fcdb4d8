package ui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/table"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// list is a Bubbles table that is given its rows as it is drawn. It takes no
// keys itself, as the table's own include u and other letters that we use.
type list struct {
	cursor int

	// Rendering a table is most of a frame's cost, so it is redone only on a change.
	model table.Model
	theme *theme
	lines []string
}

func (l *list) step(by, rows int) { l.cursor = clamp(l.cursor+by, 0, rows-1) }

// draw fills the width; a column of width 0 takes what the others leave. With
// a cursor below zero no row is chosen.
func (l *list) draw(t *theme, at size, columns []table.Column, rows []table.Row, cursor int) []string {
	columns = stretch(columns, at.w)
	height := clamp(at.h-1, 1, max(len(rows), 1))
	if l.theme != t || l.model.Height() != height || !slices.Equal(columns, l.model.Columns()) ||
		!slices.EqualFunc(rows, l.model.Rows(), slices.Equal) {
		l.theme, l.lines = t, nil
		l.model = table.New(table.WithColumns(columns), table.WithHeight(height+1), table.WithWidth(at.w-2), table.WithStyles(tableStyles()))
		l.model.SetRows(rows)
	}
	if row := clamp(cursor, 0, len(rows)-1); row != l.model.Cursor() {
		l.model.SetCursor(row)
		l.lines = nil
	}
	if l.lines == nil {
		l.lines = strings.Split(l.model.View(), "\n")
	}
	lines := make([]string, len(l.lines))
	for i, line := range l.lines {
		if chosen := strings.Contains(line, chosenMark) && cursor >= 0; chosen {
			lines[i] = t.pointer(true, ansi.Strip(line))
		} else {
			lines[i] = "  " + strings.Replace(line, chosenMark, "", 1)
		}
	}
	lines[0] = t.muted.paint(withPlace(lines[0], cursor, len(rows), height))
	return lines[max(len(lines)-max(at.h, 1), 0):] // one row matters more than the heading
}

// chosenMark is a colour code that changes nothing, by which the table tells
// us where its cursor has scrolled to.
const chosenMark = "\x1b[10m"

func tableStyles() table.Styles {
	return table.Styles{Selected: lipgloss.NewStyle().Transform(func(row string) string { return chosenMark + row })}
}

func stretch(columns []table.Column, w int) []table.Column {
	columns = slices.Clone(columns)
	w -= 2 // for the pointer
	for _, column := range columns {
		w -= column.Width
	}
	if i := slices.IndexFunc(columns, func(c table.Column) bool { return c.Width == 0 }); i >= 0 {
		columns[i].Width = max(w, 0)
	}
	return columns
}

// withPlace writes "3/30" into the header of a table that scrolls, where there is a gap for it.
func withPlace(header string, cursor, rows, shown int) string {
	place := fmt.Sprintf(" %d/%d ", max(cursor, 0)+1, rows)
	if at := strings.LastIndex(header, spaces(len(place))); rows > shown && at >= 0 {
		return header[:at] + place + header[at+len(place):]
	}
	return header
}
