package ui

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// widestTable keeps a row easy to follow across.
const widestTable = 104

func (d *deskView) page() page {
	p := page{title: "Desk", about: slices.Concat(menu.AboutDesk, []string{aboutStandings})}
	if d.overview == nil {
		return p
	}
	p.title += " " + draw.Shorten(d.overview.Name, d.window.W/4)
	p.status = strings.Join(d.overview.Summary(), " · ")
	for _, action := range d.actions() {
		p.bodyKeys = append(p.bodyKeys, keys.As(deskKeys[action.Word], action.Label))
	}
	p.keys = []key.Binding{keys.As(keys.LeftRight, "pane"), keys.As(keys.UpDown, "pupil"), keys.As(keys.Back, "menu")}
	p.body = func(a draw.Area) { d.body(a, p.bodyKeys) }
	p.message.text = draw.Shorten(d.caption(), 2*(d.window.W-8))
	return p
}

func (d *deskView) caption() string {
	o := d.overview
	switch {
	case d.pane == votesPane && o.Vote.Revealed:
		return "The answers are out. Blue heaps, marked c, are cold."
	case d.pane == votesPane:
		return fmt.Sprintf("%d of %d have voted on every heap. Nobody is told the answers yet.", o.Vote.Complete, len(o.Pupils))
	case d.pane == tournamentPane:
		return o.Standings.Line()
	case d.pane == marksPane:
		return "Each mark has the best picks found, out of the turns that mattered."
	case d.pane == addressPane:
		return "Each pupil's own code is on their slip."
	case o.Standings != nil && (!o.Standings.Over || o.Task.Number == 0):
		return o.Standings.Line()
	case o.Task.Number == 0:
		return "Nothing has been set yet."
	}
	return o.TaskLine()
}

func (d *deskView) body(a draw.Area, bindings []key.Binding) {
	a = a.Inset(1, 0)
	a.TakeTop(d.window.Gap())
	d.tabs(a.TakeTop(1))
	if !d.window.Compact() && d.pane != addressPane { // a QR code needs every row
		drawKeyRows(&a, bindings)
	}
	switch d.pane {
	case pupilsPane:
		d.pupils(a)
	case votesPane:
		drawVotes(a, d.overview.Vote)
	case tournamentPane:
		drawStandings(a, d.overview.Standings, d.cursor)
	case marksPane:
		d.markTable(a)
	case addressPane:
		drawAddresses(a, d.addresses)
	}
}

func (d *deskView) tabs(a draw.Area) {
	x := 0
	for i, p := range d.panes() {
		label := string(p)
		if a.W < 56 && p != d.pane {
			label = label[:1]
		}
		x = a.Button(x, 0, label, p == d.pane, draw.PointTarget(image.Pt(i, 0))) + 1
	}
}

// drawKeyRows takes the rows for every key from the bottom of an area, so that a teacher need not look any up.
func drawKeyRows(from *draw.Area, bindings []key.Binding) {
	const gap, mostRows = 2, 4
	var places []image.Point
	var next image.Point
	for _, binding := range bindings {
		width := draw.Width(binding.Help().Key) + 1 + draw.Width(binding.Help().Desc)
		if next.X+width > from.W {
			next = image.Pt(0, next.Y+1)
		}
		places = append(places, next)
		next.X += width + gap
	}
	a := from.TakeBottom(min(next.Y+1, mostRows))
	for i, place := range places {
		if place.Y < a.H {
			drawKey(a.Row(place.Y), place.X, bindings[i].Help())
		}
	}
}

// pupils sets a large class in columns side by side, where there is the width for it.
func (d *deskView) pupils(a draw.Area) {
	const narrowest = 58
	pupils := d.overview.Pupils
	if len(pupils) == 0 {
		draw.Notice{Headline: "The class has no pupils yet.", Detail: "Press a to add one."}.Draw(a)
		return
	}
	perColumn := max(a.H-1, 1)
	count := draw.Clamp((len(pupils)+perColumn-1)/perColumn, 1, a.W/narrowest)
	if count <= 1 {
		d.pupilTable(a, 0, len(pupils))
		return
	}
	perColumn = min(perColumn, (len(pupils)+count-1)/count)
	first := d.cursor / (count * perColumn) * count * perColumn
	for i := range count {
		from := min(first+i*perColumn, len(pupils))
		d.pupilTable(a.Column(i, count), from, min(from+perColumn, len(pupils)))
	}
}

func (d *deskView) pupilTable(a draw.Area, from, to int) {
	t := a.Theme
	a = a.PaddedPanel(to - from + 1)
	a = a.Centred(draw.Size{W: widestTable, H: a.H})
	columns := []draw.Column{{Width: 2}, {Title: "Pupil", Width: min(a.W/4+2, text.MaxName+1)}, {Title: " Doing"}, {Title: "   Still", Width: 8}}
	if a.W >= 50 {
		columns = append(columns, draw.Column{Title: "  Errors", Width: 8})
	}
	if a.W >= 70 && d.overview.Task.Number != 0 {
		columns = append(columns, draw.Column{Title: "  " + class.Label(d.overview.Task), Width: 14})
	}
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		return pupilCells(t, d.overview.Pupils[from+i]), draw.RowTarget(from + i)
	}
	cursor := d.cursor - from
	if d.cursor >= to || cursor < 0 {
		cursor = draw.NoCursor
	}
	a.Table(draw.Table{Columns: columns, Rows: to - from, Cursor: cursor, Row: row})
}

func pupilCells(t *draw.Theme, row class.Row) draw.Cells {
	here, name, doing := t.Muted.Of("○"), t.Muted.Of(row.Name), t.Muted.Of(" away")
	if row.Here {
		here, name, doing = t.Good.Of("●"), t.Plain.Of(row.Name), t.Plain.Of(" "+row.Doing)
	}
	since := t.Muted.Of(draw.PadLeft(row.Since(), 8))
	if row.Stuck() {
		since = t.Bad.Bold().Of(draw.PadLeft("! "+row.Since(), 8))
	}
	mistakes := t.Muted.Of("")
	if row.Mistakes > 0 {
		mistakes = t.Bad.Of(draw.PadLeft(strconv.Itoa(row.Mistakes), 8))
	}
	return draw.Cells{here, name, doing, since, mistakes, statusInk(t, row.Status).Of("  " + string(row.Status))}
}

func statusInk(t *draw.Theme, status class.Status) draw.Ink {
	switch {
	case status == class.Won, status == class.Done:
		return t.Good
	case status.Finished():
		return t.Plain
	}
	return t.Muted
}

// markTable has as many of the latest tasks as fit.
func (d *deskView) markTable(a draw.Area) {
	const markWidth, mostTasks = 20, 7
	t := a.Theme
	if len(d.tasks) == 0 {
		draw.Notice{Headline: "There are no marks yet."}.Draw(a)
		return
	}
	pupils := d.overview.Pupils
	a = a.PaddedPanel(len(pupils) + 1)
	columns := []draw.Column{{Title: "Pupil", Width: min(a.W/4+2, text.MaxName+1)}}
	shown := draw.Clamp((a.W-draw.PointerWidth-columns[0].Width)/markWidth, 1, min(mostTasks, len(d.tasks)))
	for _, task := range d.tasks[len(d.tasks)-shown:] {
		columns = append(columns, draw.Column{Title: fmt.Sprint(" Task ", task), Width: (a.W - draw.PointerWidth - columns[0].Width) / shown})
	}
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		cells := draw.Cells{t.Plain.Of(pupils[i].Name)}
		marks := d.marks[pupils[i].ID]
		for column, mark := range marks[max(len(marks)-shown, 0):] {
			cells[1+column] = statusInk(t, mark.Status).Of(" " + mark.Brief())
		}
		return cells, draw.RowTarget(i)
	}
	a.Table(draw.Table{Columns: columns, Rows: len(pupils), Cursor: d.cursor, Row: row})
}
