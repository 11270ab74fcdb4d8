package ui

import (
	"context"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// menuView is the first view, and stays at the bottom of the stack.
type menuView struct {
	*app
	// items is nil until the menu is first shown.
	items  []menu.Item
	cursor int
}

type menuLoaded struct{ items []menu.Item }

// newMenuView reads the menu at once if it is the first thing to show, so that the first frame is complete.
func newMenuView(a *app) *menuView {
	m := &menuView{app: a}
	if a.visit.Opening == (session.Opening{}) {
		m.items = menu.Main(a.visit.Context(), a.visit)
	}
	return m
}

func (m *menuView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		v := m.visit
		return m.await(m, func(ctx context.Context) tea.Msg { return menuLoaded{menu.Main(ctx, v)} })
	case menuLoaded:
		m.setItems(msg.items)
	case rowClicked:
		m.cursor = msg.row
	case tea.KeyPressMsg:
		return m.press(msg)
	}
	return nil
}

// setItems keeps the cursor on the item that it was on, unless there is a game to go back to.
func (m *menuView) setItems(items []menu.Item) {
	if m.items != nil {
		was := m.items[m.cursor].Word
		m.cursor = max(slices.IndexFunc(items, func(item menu.Item) bool { return item.Word == was }), 0)
		if items[0].Word == menu.Task && items[0].Label != m.items[0].Label { // it has just been set
			m.cursor = 0
		}
	}
	if resume := slices.IndexFunc(items, func(item menu.Item) bool { return item.Word == menu.Continue }); m.leftUnfinished && resume >= 0 {
		m.cursor = resume
	}
	m.leftUnfinished = false
	m.items = items
	m.restyle() // another window may have changed the theme
}

// item is a row as it is offered, which for a newcomer to its game may be an introduction.
func (m *menuView) item(i int) menu.Item {
	if m.items[i].Introduction != nil {
		return *m.items[i].Introduction
	}
	return m.items[i]
}

func (m *menuView) chosen() menu.Item { return m.item(m.cursor) }

func (m *menuView) hasOptions() bool { return m.items[m.cursor].Versus }

func (m *menuView) press(press tea.KeyPressMsg) tea.Cmd {
	item := m.chosen()
	dx, dy := keys.Direction(press)
	switch {
	case dy != 0:
		m.cursor = draw.Cycle(m.cursor, dy, len(m.items))
	case dx != 0 && item.Versus:
		stepChoice(menu.OpponentField(m.visit), dx)
		return m.reportIfUnsaved()
	case key.Matches(press, keys.Enter):
		return m.openItem(item)
	case key.Matches(press, keys.Options) && m.hasOptions():
		return m.push(newFormView(m.app, menu.OptionsForm(m.visit, item.Game, m.ownsProcess)))
	default:
		return m.commonKey(press)
	}
	return nil
}

func stepChoice(field form.Field, step int) {
	field.Choose(draw.Cycle(field.Chosen, step, len(field.Choices)))
}

func (m *menuView) openItem(item menu.Item) tea.Cmd {
	switch {
	case item.Play != nil:
		return m.openGame(item.Play)
	case item.Open != nil:
		return m.do(item.Open)
	case item.Page != 0:
		return m.push(m.viewOf(item.Page))
	case item.Form != nil:
		return m.push(newFormView(m.app, item.Form(&m.overrides)))
	case item.Word == menu.Career:
		return m.push(newCareerView(m.app))
	case item.Word == menu.Ladder:
		return m.push(newLadderView(m.app))
	case item.Word == menu.History:
		return m.push(&historyView{app: m.app})
	case item.Word == menu.Rooms:
		return m.push(&roomsView{app: m.app})
	case item.Word == menu.Leaderboard:
		return m.push(&leaderboardView{app: m.app})
	}
	return nil
}
