package ui

import (
	"fmt"
	"slices"

	"charm.land/bubbles/v2/table"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/store"
)

// lobby lists a server's open and running games.
type lobby struct {
	*app
	rooms []store.Room
	list  list
	note  message
	stop  chan struct{} // ends the wait for a change, if there is one
}

type lobbyChanged struct{}

func (l *lobby) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown, lobbyChanged:
		if l.top() == view(l) { // under a game it need not keep up
			return l.refresh()
		}
	case closed:
		l.stopWaiting()
	case tea.KeyPressMsg:
		l.note = message{}
		return l.press(msg.String())
	}
	return nil
}

func (l *lobby) stopWaiting() {
	if l.stop != nil {
		close(l.stop)
		l.stop = nil
	}
}

// refresh keeps the cursor on its room, so that enter never joins another by surprise.
func (l *lobby) refresh() tea.Cmd {
	rooms, changed, err := l.session.Rooms()
	if err != nil {
		l.note = complaint(err)
	}
	if len(l.rooms) > 0 {
		was := l.rooms[l.list.cursor].ID
		l.list.cursor = max(slices.IndexFunc(rooms, func(r store.Room) bool { return r.ID == was }), 0)
	}
	l.stopWaiting()
	stop, done := make(chan struct{}), l.session.Done()
	l.rooms, l.stop = rooms, stop
	return later(l, func() tea.Msg {
		select {
		case <-changed:
			return lobbyChanged{}
		case <-stop:
		case <-done:
		}
		return nil
	})
}

func (l *lobby) joinable(room store.Room) bool {
	me := l.session.ID()
	return room.Free() > 0 || slices.ContainsFunc(room.Seats, func(s store.Seat) bool { return me != 0 && s.Player == me })
}

func (l *lobby) press(pressed string) tea.Cmd {
	switch _, dy, arrow := direction(pressed); {
	case arrow:
		l.list.step(dy, len(l.rooms))
	case pressed == "n":
		return l.open(newHostForm(l.app))
	case pressed == "c":
		return l.open(newCodeForm(l.app, "Join a room", "four letters", "The code that the host sees. If the room is full you watch.",
			func(code string, note *message) tea.Cmd {
				watcher, err := l.session.JoinOrWatch(code)
				return l.play(watcher, err, note)
			}))
	case len(l.rooms) > 0 && (pressed == "enter" || pressed == "w"):
		room, enter := l.rooms[l.list.cursor], l.session.Watch
		if pressed == "enter" && l.joinable(room) {
			enter = l.session.Join
		}
		watcher, err := enter(string(room.Code))
		return l.play(watcher, err, &l.note)
	default:
		return l.everywhere(pressed)
	}
	return nil
}

func (l *lobby) page() page {
	p := page{
		title: "Rooms", body: l.body, message: l.note, keys: []key{{"n", "host"}, {"c", "code"}},
		about: []string{
			"Host a room and share its code, or join an open one. Anybody may watch.",
			"If you drop out, your seat is kept. If a rival is away or does not move for too long, you may claim the game.",
		},
	}
	if len(l.rooms) > 0 {
		enter := key{"enter", either(l.joinable(l.rooms[l.list.cursor]), "join", "watch")}
		p.keys = slices.Concat([]key{enter}, p.keys, []key{{"w", "watch"}, {"↑↓", "choose"}})
	}
	p.keys = append(p.keys, key{"esc", "back"})
	return p
}

func (l *lobby) body(at size) []string {
	t := l.theme
	if len(l.rooms) == 0 {
		return middle([]string{"Nobody has a room open.", t.muted.paint("Press n to host the first.")}, at)
	}
	roomy := at.w >= 58
	columns := []table.Column{{Title: "Code", Width: 6}, {Title: "Game", Width: 9}, {Title: "Players"}, {Title: " Seats", Width: 8}}
	if roomy {
		columns[1].Width = 19
	}
	rows := make([]table.Row, len(l.rooms))
	for i, room := range l.rooms {
		state := t.muted.paint("playing")
		if free := room.Free(); free > 0 {
			state = t.good.paint(fmt.Sprint(free, " free"))
		}
		rows[i] = table.Row{string(room.Code), either(roomy, catalog.Find(room.Game).Title, string(room.Game)), room.Players(), " " + state}
	}
	return l.list.draw(t, at, columns, rows, l.list.cursor)
}
