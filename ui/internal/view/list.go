package view

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// pageStep is how many rows the page keys move a list's cursor.
const pageStep = 10

// List is the cursor of a list of rows. A screen that embeds a List takes the up and down
// keys, the page keys and clicks on rows, with nothing more to write.
type List struct {
	// Wraps lets the arrows go from the last row to the first. The wheel and a swipe stop at the ends.
	Wraps        bool
	cursor, rows int
}

// Cursor returns the place of the chosen row, from 0.
func (l *List) Cursor() int { return l.cursor }

// MoveTo puts the cursor on a row, or on the nearest row that there is.
func (l *List) MoveTo(row int) { l.cursor = draw.Clamp(row, 0, l.rows-1) }

// Spot makes a screen that embeds the list a [Restorer].
func (l *List) Spot() route.Spot { return route.Spot{Row: l.cursor} }

// Restore puts the cursor back.
func (l *List) Restore(spot route.Spot) Command {
	l.MoveTo(spot.Row)
	return nil
}

// SetRows says how many rows the list has now.
func (l *List) SetRows(rows int) {
	l.rows = rows
	l.MoveTo(l.cursor)
}

// Input moves the cursor.
func (l *List) Input(msg tea.Msg, _ draw.Size) (Command, bool) {
	press, _ := msg.(tea.KeyPressMsg)
	_, dy := keys.Direction(press)
	switch clicked, isClick := msg.(RowClicked); {
	case isClick:
		l.MoveTo(clicked.Row)
	case dy != 0 && l.Wraps && l.rows > 0 && !press.IsRepeat:
		l.cursor = draw.Cycle(l.cursor, dy, l.rows)
	case dy != 0:
		l.MoveTo(l.cursor + dy)
	case key.Matches(press, keys.PageDown):
		l.MoveTo(l.cursor + pageStep)
	case key.Matches(press, keys.PageUp):
		l.MoveTo(l.cursor - pageStep)
	default:
		return nil, false
	}
	return nil, true
}

// DrawTable draws the list as a table. The cells are asked for only in the rows that are in sight.
func (l *List) DrawTable(a draw.Area, columns []draw.Column, cells func(row int) draw.Cells) {
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) { return cells(i), draw.RowTarget(i) }
	a.Table(draw.Table{Columns: columns, Rows: l.rows, Cursor: l.cursor, Row: row})
}
