package ui

import (
	"context"
	"image"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog/gamemap"
	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// mapView shows every position of a solved game, and the way that one game took through them.
type mapView struct {
	*app
	past review.Game
	// chart is nil until it has been worked out.
	chart   *gamemap.Map
	refusal error
	cursor  image.Point
	// step is the place on the game's path that was last gone to.
	step int
	// symbols draws the regions as symbols rather than colours.
	symbols bool
}

type mapFound struct {
	chart gamemap.Map
	err   error
}

func newMapView(a *app, past review.Game) view { return &mapView{app: a, past: past} }

func (m *mapView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		if m.chart == nil {
			return m.findMap()
		}
	case mapFound:
		m.refusal = msg.err
		if msg.err == nil {
			m.chart = &msg.chart
			m.goTo(len(m.chart.Path) - 1)
		}
	case pointClicked:
		m.cursor = msg.point
	case tea.KeyPressMsg:
		return m.press(msg)
	}
	return nil
}

func (m *mapView) findMap() tea.Cmd {
	games := m.visit.Games
	past := m.past
	return m.background(m, func(ctx context.Context) tea.Msg {
		chart, err := games.Map(ctx, past)
		return mapFound{chart, err}
	})
}

func (m *mapView) press(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, keys.Map):
		return m.back()
	case key.Matches(press, keys.Symbols):
		m.symbols = !m.symbols
	case m.chart == nil:
		return m.commonKey(press)
	case key.Matches(press, keys.Arrows):
		dx, dy := keys.Direction(press)
		m.cursor.X = draw.Clamp(m.cursor.X+dx, 0, m.chart.Size.X-1)
		m.cursor.Y = draw.Clamp(m.cursor.Y-dy, 0, m.chart.Size.Y-1) // a map counts upwards
	case key.Matches(press, keys.NextStop):
		m.goTo(draw.Cycle(m.step, 1, len(m.chart.Path)))
	case key.Matches(press, keys.PreviousStop):
		m.goTo(draw.Cycle(m.step, -1, len(m.chart.Path)))
	default:
		return m.commonKey(press)
	}
	return nil
}

func (m *mapView) goTo(step int) {
	m.step = step
	m.cursor = m.chart.Path[step]
}

func (m *mapView) page() page {
	p := page{
		title:   "Map",
		message: message{text: "Working out the map…"},
		keys:    []key.Binding{keys.As(keys.Arrows, "look"), keys.Group("n p", "your game", keys.NextStop, keys.PreviousStop), keys.Back, keys.Symbols},
		about: []string{
			"Every point is a position, and the dots are where your game has been.",
			"In Subtract a Square a move goes left or down by a square number. To win, always land on a lost position.",
			"In Sandcastles each colour is the best tool at those two heights: steady ones when ahead, wild ones when behind.",
		},
	}
	if m.refusal != nil {
		p.message = errorMessage(m.refusal)
	}
	if m.chart != nil {
		p.status = "→ " + draw.Shorten(m.chart.Across, 14) + "  ↑ " + draw.Shorten(m.chart.Up, 14)
		p.message.text = m.chart.Describe(m.cursor, m.step)
		p.body = m.body
	}
	return p
}
