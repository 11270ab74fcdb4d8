package draw

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/bubbles/v2/table"
	"github.com/charmbracelet/x/ansi"
)

// NoCursor is the cursor of a table in which no row is chosen.
const NoCursor = -1

// pointerWidth is the room left of a table for [Theme.Pointer].
const pointerWidth = 2

// Table draws a Bubbles table. Its owner keeps the cursor and handles the keys,
// because the Bubbles table's own keys include u and other letters that we use.
//
// A Table only remembers its last rendering, which is most of a frame's cost.
// What Draw returns depends on nothing but its arguments.
type Table struct {
	columns []table.Column
	rows    []table.Row
	lines   []string
}

// Draw fills the width, and scrolls to keep the cursor's row in sight. A column
// of width 0 takes what the others leave.
func (tb *Table) Draw(t *Theme, at Size, columns []table.Column, rows []table.Row, cursor int) []string {
	height := min(max(at.H-1, 1), len(rows))
	top := firstShown(len(rows), cursor, height)
	rendered := tb.render(stretch(columns, at.W-pointerWidth), rows[top:top+height])

	heading := Spaces(pointerWidth) + rendered[0]
	if height < len(rows) {
		heading = withPlace(heading, max(cursor, 0)+1, len(rows))
	}
	lines := []string{t.Muted.Paint(heading)}
	for i, line := range rendered[1:] {
		chosen := top+i == cursor
		if chosen {
			line = ansi.Strip(line)
		}
		lines = append(lines, t.Pointer(chosen, line))
	}
	if at.H < 2 { // one row matters more than the heading
		return lines[1:]
	}
	return lines
}

// render returns the heading and then a line for each row.
func (tb *Table) render(columns []table.Column, rows []table.Row) []string {
	if slices.Equal(columns, tb.columns) && slices.EqualFunc(rows, tb.rows, slices.Equal) {
		return tb.lines
	}
	model := table.New(
		table.WithColumns(columns),
		table.WithWidth(totalWidth(columns)),
		table.WithHeight(len(rows)+1),
		table.WithStyles(table.Styles{}),
		table.WithRows(rows),
	)
	tb.columns = columns
	tb.rows = rows
	tb.lines = Exactly(strings.Split(model.View(), "\n"), len(rows)+1)
	return tb.lines
}

func totalWidth(columns []table.Column) int {
	total := 0
	for _, column := range columns {
		total += column.Width
	}
	return total
}

func stretch(columns []table.Column, w int) []table.Column {
	columns = slices.Clone(columns)
	if i := slices.IndexFunc(columns, func(c table.Column) bool { return c.Width == 0 }); i >= 0 {
		columns[i].Width = max(w-totalWidth(columns), 0)
	}
	return columns
}

// withPlace writes "3/30" into the heading of a table that scrolls, if it has a gap for it.
func withPlace(heading string, row, rows int) string {
	place := fmt.Sprintf(" %d/%d ", row, rows)
	gap := strings.LastIndex(heading, Spaces(len(place)))
	if gap < 0 {
		return heading
	}
	return heading[:gap] + place + heading[gap+len(place):]
}
