package ui

import (
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

func (m *menuView) page() page {
	p := page{title: "Recess", status: m.settings().Name}
	if m.items == nil {
		return p
	}
	item := m.chosen()
	p.body = m.body
	p.message = m.message(item)
	p.keys = []key.Binding{keys.UpDown, keys.Enter, keys.Quit}
	p.about = []string{item.About}
	switch {
	case item.Versus:
		p.keys = []key.Binding{keys.UpDown, keys.As(keys.Enter, "play"), keys.As(keys.LeftRight, "opponent"), keys.Options, keys.Quit}
		p.about = catalog.Find(item.Game).Rules
	case m.hasOptions():
		p.keys = []key.Binding{keys.UpDown, keys.As(keys.Enter, "play"), keys.As(keys.Options, "the whole game"), keys.Quit}
		p.about = catalog.RulesAt(item.Game, item.Stage)
	}
	return p
}

func (m *menuView) message(item menu.Item) message {
	unsaved := m.visit.Unsaved()
	guest := menu.GuestNotice(m.visit)
	switch {
	case unsaved != nil:
		return errorMessage(menu.UnsavedNotice(unsaved))
	case guest != "":
		return message{guest, draw.Advice}
	case !m.window.Wide() && !m.window.Compact(): // there is no panel to say it
		return message{text: item.About}
	}
	return message{}
}

func (m *menuView) body(a draw.Area) {
	const rowsOfDetail, lowestPicture = 10, 8
	rows := m.listRows(true)
	room := a.H - 3*m.window.Gap()
	if room-len(rows) < lowestPicture {
		rows = m.listRows(false)
	}
	if m.window.Wide() && room-len(rows) < lowestPicture-1 {
		m.besidePicture(a.Inset(1, 0), rowsOfDetail)
		return
	}
	if m.window.Wide() {
		a = m.underPicture(a, max(len(rows), rowsOfDetail+a.H/40*5), m.picture)
		m.list(a.TakeLeft(max(36, a.W/3)), rows)
		a.TakeLeft(1)
		m.detail(a)
		return
	}
	a = m.underPicture(a, len(rows)+2, m.picture)
	opponent := a.TakeBottom(1)
	m.list(a, rows)
	if m.chosen().Versus {
		x := opponent.Write(3, 0, a.Theme.Muted.Of("Opponent "))
		opponent.Choice(x, 0, menu.OpponentField(m.visit).Value(), tea.KeyLeft, tea.KeyRight)
	}
}

// besidePicture is for a list too long to have the picture over it.
func (m *menuView) besidePicture(a draw.Area, rowsOfDetail int) {
	rows := m.listRows(true)
	if len(rows) > a.H {
		rows = m.listRows(false)
	}
	m.list(a.TakeLeft(max(36, a.W/3)), rows)
	a.TakeLeft(1)
	m.detail(a.TakeBottom(rowsOfDetail))
	previewOf(m.chosen().Game, m.chosen().Stage)(a)
}

func (m *menuView) picture(a draw.Area) {
	item := m.chosen()
	previewOf(item.Game, item.Stage)(a)
	art.PaintLogo(a.Canvas())
}

// previewOf is the picture for a game at one of the career's beaches, or for no game.
func previewOf(name game.Name, stage int) draw.Picture {
	if name == "" {
		return seaside
	}
	return func(a draw.Area) { board.New(name).Preview(a, art.PlaceOf(stage)) }
}

func seaside(a draw.Area) { scene.Seaside(a, art.Home) }

// noItem is a row of the list that sets two groups apart.
const noItem = -1

func (m *menuView) listRows(withGaps bool) []int {
	var rows []int
	for i, item := range m.items {
		if withGaps && item.StartsGroup && i > 0 {
			rows = append(rows, noItem)
		}
		rows = append(rows, i)
	}
	return rows
}

func (m *menuView) list(a draw.Area, rows []int) {
	t := a.Theme
	a = a.PaddedPanel(len(rows))
	top := draw.FirstShown(len(rows), slices.Index(rows, m.cursor), a.H)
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
		stars := m.visit.Account.Profile().Ladder.In(item.Game)
		switch {
		case y == a.H-1 && top+a.H < len(rows):
			details.WriteRight(0, t.Accent.Of("↓"))
		case item.Versus && stars > 0:
			details.WriteRight(0, t.Title.Of("★ "+strconv.Itoa(stars)))
		default:
			details.WriteRight(0, t.Muted.Of(draw.Shorten(item.Detail, details.W)))
		}
		row.Point(i == m.cursor, draw.RowTarget(i))
	}
}

func (m *menuView) detail(a draw.Area) {
	t := a.Theme
	item := m.chosen()
	a = a.PaddedPanel(9).Inset(1, 0)
	a.Write(0, 0, t.Title.Of(item.Label))
	below := a.Paragraph(1, t.Plain.Of(item.About))
	level := m.settings().Level
	if item.Stage != 0 {
		level = catalog.Stages[item.Stage-1].Level
	}
	if item.Versus || item.Stage != 0 {
		a.TakeTop(below)
		m.opponent(a, item, level)
	}
}

// opponent stands at the bottom of an area, so that it is in one place for every game.
func (m *menuView) opponent(a draw.Area, item menu.Item, level game.Level) {
	t := a.Theme
	scale := min(a.H/art.FaceSize.H, a.W/25, 2)
	if scale == 0 {
		return
	}
	a = a.TakeBottom(scale * art.FaceSize.H)
	faceOf(t, level).Paint(a.Canvas(), scale)
	a.TakeLeft(scale*art.FaceSize.W + 2)
	a.TakeTop(3 * (scale - 1))
	opponent := catalog.OpponentAt(level)
	if item.Versus {
		a.Choice(0, 0, menu.OpponentField(m.visit).Value(), tea.KeyLeft, tea.KeyRight)
		stars := m.visit.Account.Profile().Ladder.On(model.Rung{Game: item.Game, Level: level})
		a.Write(2, 1, t.Stars(int(stars), int(model.MaxStars))...)
	} else {
		a.Write(2, 1, t.Bold.Of(opponent.Name), t.Muted.Of(" is waiting."))
	}
	a.Part(2, 0, a.W, a.H).Paragraph(3, t.Muted.Of(opponent.Character))
}

// faceOf is a level's portrait, away from any game.
func faceOf(t *draw.Theme, level game.Level) art.Face {
	return art.Face{Level: int(level), Expression: art.Glad, Shirt: t.Hue(int(level) % 5).Paint}
}
