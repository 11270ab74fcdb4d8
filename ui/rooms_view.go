package ui

import (
	"context"
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/table"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// roomsView lists a server's gathering and running games.
type roomsView struct {
	*app
	rooms    []model.Room
	cursor   int
	watching watch
}

type roomsChanged struct{}

func (r *roomsView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown, roomsChanged:
		if r.top() == view(r) { // under another view it need not keep up
			return r.refresh()
		}
	case closed:
		r.watching.stop()
	case tea.KeyPressMsg:
		return r.press(msg)
	}
	return nil
}

// refresh keeps the cursor on its room, so that enter never joins another by surprise.
func (r *roomsView) refresh() tea.Cmd {
	rooms, changed := r.visit.Games.Rooms()
	if len(r.rooms) > 0 {
		was := r.rooms[r.cursor].Code
		r.cursor = max(slices.IndexFunc(rooms, func(room model.Room) bool { return room.Code == was }), 0)
	}
	r.rooms = rooms
	return r.watching.start(r.app, r, signalled(changed, roomsChanged{}))
}

func (r *roomsView) press(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, keys.UpDown):
		_, dy := keys.Direction(press)
		r.cursor = draw.Clamp(r.cursor+dy, 0, len(r.rooms)-1)
		return nil
	case key.Matches(press, keys.Host):
		return r.push(newFormView(r.app, menu.HostForm(r.visit)))
	case key.Matches(press, keys.RoomCode):
		return r.push(newFormView(r.app, menu.JoinForm(r.visit)))
	case key.Matches(press, keys.Enter, keys.Watch) && len(r.rooms) > 0:
		return r.enter(r.rooms[r.cursor], key.Matches(press, keys.Enter) && r.mayJoin())
	}
	return r.commonKey(press)
}

func (r *roomsView) mayJoin() bool { return r.rooms[r.cursor].Admits(r.visit.Account.Identity()) }

func (r *roomsView) enter(room model.Room, toPlay bool) tea.Cmd {
	games := r.visit.Games
	return r.openGame(func(ctx context.Context) (*match.Handle, error) {
		if toPlay {
			return games.Join(ctx, string(room.Code))
		}
		return games.Watch(string(room.Code))
	})
}

func (r *roomsView) page() page {
	p := page{
		title: "Rooms",
		body:  r.body,
		keys:  []key.Binding{keys.Host, keys.RoomCode, keys.Back},
		about: []string{
			"Host a room and share its code, or join an open one. Anybody may watch.",
			"If you drop out, your seat is kept. If a rival is away or does not move for too long, you may claim the game.",
		},
	}
	if len(r.rooms) > 0 {
		enter := keys.As(keys.Enter, "watch")
		if r.mayJoin() {
			enter = keys.As(keys.Enter, "join")
		}
		p.keys = []key.Binding{enter, keys.Host, keys.RoomCode, keys.Watch, keys.UpDown, keys.Back}
	}
	return p
}

func (r *roomsView) body(at draw.Size) []string {
	t := r.theme
	if len(r.rooms) == 0 {
		return draw.Middle([]string{"Nobody has a room open.", t.Muted.Paint("Press n to host the first.")}, at)
	}
	roomy := at.W >= 58
	columns := []table.Column{{Title: "Code", Width: 6}, {Title: "Game", Width: 9}, {Title: "Players"}, {Title: " Seats", Width: 9}}
	if roomy {
		columns[1].Width = 19
	}
	player := r.visit.Account.Identity()
	rows := make([]table.Row, len(r.rooms))
	for i, room := range r.rooms {
		rows[i] = table.Row{string(room.Code), gameLabel(room.Game, roomy), room.Players(), " " + seatsCell(t, room, player)}
	}
	return t.Table(at, columns, rows, r.cursor)
}

func seatsCell(t *draw.Theme, room model.Room, player model.Identity) string {
	free := room.Free(player)
	switch {
	case free > 0 && room.Attended():
		return t.Good.Paint(fmt.Sprint(free, " free"))
	case free > 0:
		return t.Muted.Paint(fmt.Sprint(free, " free"))
	case room.Gathering():
		return t.Muted.Paint("reserved")
	case room.Attended():
		return t.Muted.Paint("playing")
	}
	return t.Faint.Paint("away")
}
