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

// Table draws a Bubbles table. Its caller keeps the cursor and handles the keys,
// because the Bubbles table's own keys include u and other letters that we use.
// It fills the width, and scrolls to keep the cursor's row in sight. A column of
// width 0 takes what the others leave.
func (t *Theme) Table(at Size, columns []table.Column, rows []table.Row, cursor int) []string {
	height := min(max(at.H-1, 1), len(rows))
	top := firstShown(len(rows), cursor, height)
	columns = stretch(columns, at.W-pointerWidth)

	titles := make(table.Row, len(columns))
	for i, column := range columns {
		titles[i] = column.Title
	}
	heading := Spaces(pointerWidth) + renderRow(columns, titles)
	if height < len(rows) {
		heading = withPlace(heading, max(cursor, 0)+1, len(rows))
	}
	lines := []string{t.Muted.Paint(heading)}
	for i, row := range rows[top : top+height] {
		line := renderRow(columns, row)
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
