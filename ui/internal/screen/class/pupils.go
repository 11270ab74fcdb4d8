package class

import (
	"slices"

	"github.com/recess/recess/internal/menu/column"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/draw"
)

// drawPupils sets a large class in columns side by side, where there is the width for it.
func (d *deskScreen) drawPupils(a draw.Area) {
	const narrowest = 58
	pupils := d.overview.Pupils
	if len(pupils) == 0 {
		draw.Notice{Headline: "The class has no pupils yet.", Detail: "Add the first pupil."}.Draw(a)
		return
	}
	perColumn := max(a.H-1, 1)
	count := draw.Clamp((len(pupils)+perColumn-1)/perColumn, 1, a.W/narrowest)
	if count <= 1 {
		d.pupilTable(a, 0, len(pupils))
		return
	}
	perColumn = min(perColumn, (len(pupils)+count-1)/count)
	first := d.Cursor() / (count * perColumn) * count * perColumn
	for i := range count {
		from := min(first+i*perColumn, len(pupils))
		d.pupilTable(a.Column(i, count), from, min(from+perColumn, len(pupils)))
	}
}

// pupilTable shows some of the pupils, in those of the desk's columns that fit.
func (d *deskScreen) pupilTable(a draw.Area, from, to int) {
	t := a.Theme
	a = a.PaddedPanel(to - from + 1)
	a = a.Centred(draw.Size{W: widestTable, H: a.H})
	shown := slices.DeleteFunc(slices.Clone(column.All), func(c column.Column) bool { return a.W < c.LeastTable || c.Title(d.overview) == "" })
	columns := []draw.Column{{Width: 2}, nameColumn(a)}
	for _, c := range shown {
		columns = append(columns, draw.Column{Title: aligned(c, c.Title(d.overview)), Width: c.Width})
	}
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		pupil := d.overview.Pupils[from+i]
		cells := draw.Cells{t.Muted.Of("○"), t.Muted.Of(pupil.Name)}
		if pupil.Here {
			cells = draw.Cells{t.Good.Of("●"), t.Plain.Of(pupil.Name)}
		}
		for place, c := range shown {
			cell := c.Cell(pupil)
			cells[2+place] = inkOf(t, cell.Look).Of(aligned(c, cell.Text))
		}
		return cells, draw.RowTarget(from + i)
	}
	cursor := d.Cursor() - from
	if cursor < 0 || d.Cursor() >= to {
		cursor = draw.NoCursor
	}
	a.Table(draw.Table{Columns: columns, Rows: to - from, Cursor: cursor, Row: row})
}

func nameColumn(a draw.Area) draw.Column {
	return draw.Column{Title: "Pupil", Width: min(a.W/4+2, text.MaxName+1)}
}

func aligned(c column.Column, words string) string {
	if c.AlignsRight {
		return draw.PadLeft(words, c.Width)
	}
	return " " + words
}

func inkOf(t *draw.Theme, look column.Look) draw.Ink {
	return [...]draw.Ink{column.Quiet: t.Muted, column.Plain: t.Plain, column.Good: t.Good, column.Bad: t.Bad, column.Urgent: t.Bad.Bold()}[look]
}
