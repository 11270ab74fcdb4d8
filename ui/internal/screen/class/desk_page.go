package class

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/view"
)

// widestTable keeps a row easy to follow across.
const widestTable = 104

func (d *deskScreen) Page(window draw.Size) view.Page {
	p := view.Page{Title: "Desk", Message: view.Trouble(d.trouble), About: slices.Concat(menu.AboutDesk, []string{aboutStandings})}
	if d.overview == nil {
		return p
	}
	p.Title += " " + draw.Shorten(d.overview.Name, window.W/4)
	p.Status = strings.Join(d.overview.Summary(), " · ")
	p.Actions = d.actions()
	bindings := p.Bindings(view.InBody)
	p.Body = func(a draw.Area) { d.body(a, bindings) }
	if d.overview.Unsaved != nil {
		p.Message = view.Trouble(menu.NotSavedYet(d.overview.Unsaved))
	}
	captionRows := 2
	if window.Compact() && window.HasPictures() { // an upright phone
		captionRows = 3
	}
	p.Message = p.Message.Or(view.Message{Text: draw.Shorten(d.caption(), captionRows*(window.W-8))})
	return p
}

func (d *deskScreen) caption() string {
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

func (d *deskScreen) body(a draw.Area, bindings []key.Binding) {
	a = a.Inset(1, 0)
	a.TakeTop(a.Window().Gap())
	d.drawTabs(&a)
	if !a.Window().Compact() && d.pane != addressPane { // a QR code needs every row
		view.DrawKeyRows(&a, bindings)
	}
	switch d.pane {
	case pupilsPane:
		d.drawPupils(a)
	case votesPane:
		drawVotes(a, d.overview.Vote)
	case tournamentPane:
		drawStandings(a, d.overview.Standings, &d.List)
	case marksPane:
		d.drawMarks(a)
	case addressPane:
		drawAddresses(a, d.addresses)
	}
}

// drawTabs takes a row from the top of an area, or two in a narrow one.
func (d *deskScreen) drawTabs(from *draw.Area) {
	row := from.TakeTop(1)
	x := 0
	for i, p := range d.panes() {
		if x+len(p)+2 > row.W {
			row = from.TakeTop(1)
			x = 0
		}
		x = row.Button(x, 0, string(p), p == d.pane, draw.PointTarget(image.Pt(i, 0))) + 1
	}
}
