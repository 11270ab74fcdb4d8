package menu

import (
	"slices"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/term/frame"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/view"
)

func (m *menuScreen) Page(window draw.Size) view.Page {
	p := view.Page{Title: "Recess", Status: m.menus.Settings().Name}
	if m.items == nil {
		return p
	}
	item := m.chosen()
	p.Body = m.body
	p.Message = m.message(item, window)
	p.Actions = m.actions(item)
	if code := m.player.ReturnCode(); code != "" {
		p.Copies = []frame.Copy{{Label: "return code", Text: code}}
	}
	switch {
	case item.Versus:
		p.About = catalog.Find(item.Game).Rules
	case m.hasOptions():
		p.About = catalog.RulesAt(item.Game, item.Stage)
	default:
		p.About = []string{item.About}
	}
	return p
}

func (m *menuScreen) message(item menu.Item, window draw.Size) view.Message {
	unsaved := m.menus.Unsaved()
	guest := m.menus.GuestNotice()
	switch {
	case unsaved != nil:
		return view.Trouble(unsaved)
	case guest != "":
		return view.Advice(guest)
	case !window.Wide() && !window.Compact(): // there is no panel to say it
		return view.Message{Text: item.About}
	}
	return view.Message{}
}

func (m *menuScreen) body(a draw.Area) {
	const rowsOfDetail, lowestPicture = 10, 8
	rows := m.listRows(true)
	room := a.H - 3*a.Window().Gap()
	if room-len(rows) < lowestPicture {
		rows = m.listRows(false)
	}
	if a.Window().Wide() && room-len(rows) < lowestPicture-1 {
		m.besidePicture(a.Inset(1, 0), rowsOfDetail)
		return
	}
	if a.Window().Wide() {
		a = a.UnderPicture(max(len(rows), rowsOfDetail+a.H/40*5), m.picture)
		m.list(a.TakeLeft(max(36, a.W/3)), rows)
		a.TakeLeft(1)
		m.detail(a)
		return
	}
	a = a.UnderPicture(len(rows)+2, m.picture)
	opponent := a.TakeBottom(1)
	m.list(a, rows)
	if m.chosen().Versus {
		x := opponent.Write(3, 0, a.Theme.Muted.Of("Opponent "))
		opponent.Choice(x, 0, m.menus.OpponentField().Value(), tea.KeyLeft, tea.KeyRight)
	}
}

// besidePicture is for a list too long to have the picture over it.
func (m *menuScreen) besidePicture(a draw.Area, rowsOfDetail int) {
	rows := m.listRows(true)
	if len(rows) > a.H {
		rows = m.listRows(false)
	}
	m.list(a.TakeLeft(max(36, a.W/3)), rows)
	a.TakeLeft(1)
	m.detail(a.TakeBottom(rowsOfDetail))
	board.PreviewOf(m.chosen().Game, m.chosen().Stage)(a)
}

func (m *menuScreen) picture(a draw.Area) {
	item := m.chosen()
	board.PreviewOf(item.Game, item.Stage)(a)
	art.PaintLogo(a.Canvas())
}

// noItem is a row of the list that sets two groups apart.
const noItem = -1

func (m *menuScreen) listRows(withGaps bool) []int {
	var rows []int
	for i, item := range m.items {
		if withGaps && item.StartsGroup && i > 0 {
			rows = append(rows, noItem)
		}
		rows = append(rows, i)
	}
	return rows
}

func (m *menuScreen) list(a draw.Area, rows []int) {
	t := a.Theme
	a = a.PaddedPanel(len(rows))
	top := draw.FirstShown(slices.Index(rows, m.Cursor()), a.H)
	for y, i := range rows[top:min(top+a.H, len(rows))] {
		if i == noItem {
			continue
		}
		row := a.Row(y)
		item := m.item(i)
		end := row.Write(draw.PointerWidth, 0, t.Plain.Of(item.Label))
		if item.Done {
			end = row.Write(end, 0, t.Good.Of(" ✓"))
		}
		details := row.Part(end+2, 0, row.W-end-3, 1)
		stars := m.player.Profile().Ladder.In(item.Game)
		switch {
		case y == a.H-1 && top+a.H < len(rows):
			details.WriteRight(0, t.Accent.Of("↓"))
		case item.Versus && stars > 0:
			details.WriteRight(0, t.Title.Of("★ "+strconv.Itoa(stars)))
		default:
			details.WriteRight(0, t.Muted.Of(draw.Shorten(item.Detail, details.W)))
		}
		row.Point(i == m.Cursor(), draw.RowTarget(i))
	}
}

func (m *menuScreen) detail(a draw.Area) {
	t := a.Theme
	item := m.chosen()
	a = a.PaddedPanel(9).Inset(1, 0)
	a.Write(0, 0, t.Title.Of(item.Label))
	below := a.Paragraph(1, t.Plain.Of(item.About))
	level := m.menus.Settings().Level
	if item.Stage != 0 {
		level = catalog.Stages[item.Stage-1].Level
	}
	if item.Versus || item.Stage != 0 {
		a.TakeTop(below)
		m.opponent(a, item, level)
	}
}

// opponent stands at the bottom of an area, so that it is in one place for every game.
func (m *menuScreen) opponent(a draw.Area, item menu.Item, level game.Level) {
	t := a.Theme
	scale := min(a.H/art.FaceSize.H, a.W/25, 2)
	if scale == 0 {
		return
	}
	a = a.TakeBottom(scale * art.FaceSize.H)
	board.FaceOf(t, level).Paint(a.Canvas(), scale)
	a.TakeLeft(scale*art.FaceSize.W + 2)
	a.TakeTop(3 * (scale - 1))
	opponent := catalog.OpponentAt(level)
	if item.Versus {
		a.Choice(0, 0, m.menus.OpponentField().Value(), tea.KeyLeft, tea.KeyRight)
		stars := m.player.Profile().Ladder.On(model.Rung{Game: item.Game, Level: level})
		a.Write(2, 1, t.Stars(int(stars), int(model.MaxStars))...)
	} else {
		a.Write(2, 1, t.Bold.Of(opponent.Name), t.Muted.Of(" is waiting."))
	}
	a.Part(2, 0, a.W, a.H).Paragraph(3, t.Muted.Of(opponent.Character))
}
