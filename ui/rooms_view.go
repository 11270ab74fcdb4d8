package ui

import (
	"context"
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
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
	case rowClicked:
		r.cursor = msg.row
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

func (r *roomsView) body(a draw.Area) {
	const fewestRows = 6
	t := a.Theme
	if len(r.rooms) == 0 {
		draw.Notice{Headline: "Nobody has a room open.", Detail: "Press n to host the first."}.Draw(r.underPicture(a, fewestRows, seaside))
		return
	}
	a = r.underPicture(a, max(len(r.rooms)+1, fewestRows), previewOf(r.rooms[r.cursor].Game, 0)).PaddedPanel(len(r.rooms) + 1)
	roomy := a.W >= 56
	columns := []draw.Column{{Title: "Code", Width: 6}, {Title: "Game", Width: 9}, {Title: "Players"}, {Title: " Seats", Width: 9}}
	if roomy {
		columns[1].Width = 19
	}
	player := r.visit.Account.Identity()
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		room := r.rooms[i]
		cells := draw.Cells{t.Title.Of(string(room.Code)), t.Plain.Of(gameLabel(room.Game, roomy)), t.Plain.Of(room.Players()), seatsCell(t, room, player)}
		return cells, draw.RowTarget(i)
	}
	a.Table(draw.Table{Columns: columns, Rows: len(r.rooms), Cursor: r.cursor, Row: row})
}

func seatsCell(t *draw.Theme, room model.Room, player model.Identity) draw.Span {
	free := room.Free(player)
	switch {
	case free > 0 && room.Attended():
		return t.Good.Of(fmt.Sprint(" ", free, " free"))
	case free > 0:
		return t.Muted.Of(fmt.Sprint(" ", free, " free"))
	case room.Gathering():
		return t.Muted.Of(" reserved")
	case room.Attended():
		return t.Plain.Of(" playing")
	}
	return t.Muted.Of(" away")
}
