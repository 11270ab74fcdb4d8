// Package menu is the main menu, and the two screens that any other may open: a form and the help.
package menu

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/ui/internal/keys"
	"github.com/recess/recess/ui/internal/view"
)

// Menus describes the main menu.
type Menus interface {
	Main(context.Context) []menu.Item
	Settings() model.Settings
	OpponentField() form.Field
	Unsaved() error
	GuestNotice() string
}

// Player has the stars that the menu shows, and a guest's code.
type Player interface {
	Profile() model.Profile
	ReturnCode() string
}

// Items is the message that gives the menu its rows.
type Items []menu.Item

// menuScreen is the first screen, and stays at the bottom of the stack.
type menuScreen struct {
	view.List
	menus  Menus
	player Player
	// items is nil until the menu is first shown.
	items []menu.Item
	// cameFrom is the route of the screen that was last left for the menu.
	cameFrom route.Route
}

// New returns the main menu.
func New(menus Menus, player Player) view.Screen {
	return &menuScreen{List: view.List{Wraps: true}, menus: menus, player: player}
}

func (m *menuScreen) Route() route.Route { return route.Menu }

func (m *menuScreen) Update(msg tea.Msg) view.Command {
	switch msg := msg.(type) {
	case view.Shown:
		m.cameFrom = msg.From
		return m.load()
	case view.ClassChanged:
		return m.load()
	case Items:
		m.setItems(msg)
	}
	return nil
}

func (m *menuScreen) load() view.Command {
	menus := m.menus
	return view.Await(func(ctx context.Context) tea.Msg { return Items(menus.Main(ctx)) })
}

// setItems keeps the cursor on its item, unless a task has just been set or a game has just been left.
func (m *menuScreen) setItems(items []menu.Item) {
	cursor := 0
	isNewTask := m.items != nil && items[0].Word == menu.Task && items[0].Label != m.items[0].Label
	if m.items != nil && !isNewTask {
		cursor = slices.IndexFunc(items, func(item menu.Item) bool { return item.Word == m.chosen().Word })
	}
	goesBack := func(item menu.Item) bool { return item.Word == menu.Continue && item.To == m.cameFrom }
	if slices.ContainsFunc(items, goesBack) {
		cursor = slices.IndexFunc(items, goesBack)
	}
	m.cameFrom = route.Menu
	m.items = items
	m.SetRows(len(items))
	m.MoveTo(cursor)
}

// item is a row as it is offered, which for a newcomer to its game may be an introduction.
func (m *menuScreen) item(i int) menu.Item {
	if m.items[i].Introduction != nil {
		return *m.items[i].Introduction
	}
	return m.items[i]
}

func (m *menuScreen) chosen() menu.Item { return m.item(m.Cursor()) }

func (m *menuScreen) hasOptions() bool { return m.items[m.Cursor()].Versus }

func (m *menuScreen) actions(item menu.Item) []view.Action {
	choose, quit := view.Names(keys.UpDown), view.Names(keys.Quit)
	play := view.Gives(keys.As(keys.Enter, "play"), view.Go{To: item.To})
	options := view.Go{To: route.Options.With(string(item.Game))}
	switch {
	case item.Versus:
		return []view.Action{choose, play, view.OnArrow(keys.As(keys.LeftRight, "opponent"), m.changeOpponent), view.Gives(keys.Options, options), quit}
	case m.hasOptions():
		return []view.Action{choose, play, view.Gives(keys.As(keys.Options, "the whole game"), options), quit}
	}
	return []view.Action{choose, view.Gives(keys.Enter, view.Go{To: item.To}), quit}
}

func (m *menuScreen) changeOpponent(step, _ int) view.Command {
	stepChoice(m.menus.OpponentField(), step)
	return view.CheckSaved{}
}
