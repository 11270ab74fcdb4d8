package ui

import (
	"fmt"
	"slices"

	"charm.land/bubbles/v2/table"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/store"
)

// leaderboard is a server's best players.
type leaderboard struct {
	*app
	standings []store.Standing
	list      list
	note      message
}

func (l *leaderboard) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		var err error
		l.standings, err = l.session.Leaderboard()
		l.note = complaint(err)
		l.list.cursor = max(slices.IndexFunc(l.standings, func(s store.Standing) bool { return s.Player == l.session.ID() }), 0)
	case tea.KeyPressMsg:
		_, dy, arrow := direction(msg.String())
		if !arrow {
			return l.everywhere(msg.String())
		}
		l.list.step(dy, len(l.standings))
	}
	return nil
}

func (l *leaderboard) page() page {
	const points = "A win earns the computer's level, or 3 against people."
	p := page{
		title: "Leaderboard", body: l.body, message: l.note, keys: []key{{"↑↓", "scroll"}, {"esc", "back"}},
		about: []string{points + " Only unassisted games with the default setup count."},
	}
	if p.message.text == "" {
		p.message.text = points
	}
	return p
}

func (l *leaderboard) body(at size) []string {
	if len(l.standings) == 0 {
		return middle([]string{"Nobody has finished a game yet."}, at)
	}
	at.w = min(at.w, 56)
	columns := []table.Column{{Title: "#", Width: 4}, {Title: "Player"}, {Title: "Points  Won Games", Width: 17}}
	rows := make([]table.Row, len(l.standings))
	for i, s := range l.standings {
		name := s.Name + either(s.Player == l.session.ID(), " (you)", "")
		rows[i] = table.Row{fmt.Sprint(i + 1), name, fmt.Sprintf("%6d %4d %5d", s.Points, s.Won, s.Played())}
	}
	return l.list.draw(l.theme, at, columns, rows, l.list.cursor)
}
