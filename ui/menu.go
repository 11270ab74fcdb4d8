package ui

import (
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/store"
)

// menu is the first view, and stays at the bottom of the stack.
type menu struct {
	*app
	rows   []menuRow
	cursor int
	note   message
}

type menuRow struct {
	label, detail string
	about         string
	// game is what the preview pictures, and versus offers the choice of opponent.
	game   game.Name
	versus bool
	gap    bool // before this row
	choose func() tea.Cmd
}

func newMenu(a *app) *menu { return &menu{app: a} }

func (m *menu) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		m.refresh()
	case tea.KeyPressMsg:
		m.note = message{}
		return m.press(msg.String())
	}
	return nil
}

func (m *menu) press(pressed string) tea.Cmd {
	row := m.rows[m.cursor]
	dx, dy, arrow := direction(pressed)
	switch {
	case dx != 0 && row.versus:
		m.note = complaint(m.session.Configure(func(s *store.Settings) { s.Level = nextLevel(s.Level, dx) }))
	case arrow:
		m.cursor = cycle(m.cursor, dy, len(m.rows))
	case pressed == "enter":
		return row.choose()
	case pressed == "o" && row.versus:
		return m.open(newOptions(m.app, m.plan(row.game)))
	default:
		return m.everywhere(pressed)
	}
	return nil
}

func nextLevel(level game.Level, step int) game.Level {
	return game.MinLevel + game.Level(cycle(int(level-game.MinLevel), step, int(game.MaxLevel)))
}

func (m *menu) plan(name game.Name) catalog.Plan {
	plan := catalog.Usual(name)
	plan.Level = m.session.Settings().Level
	return plan
}

// refresh rebuilds the rows, and keeps the cursor on the one it was on.
func (m *menu) refresh() {
	var was string
	if m.rows != nil {
		was = m.rows[m.cursor].label
	}
	profile := m.session.Profile()
	m.rows = slices.Concat(m.continueRow(), m.gameRows(profile), m.serverRows(), m.playerRows(profile))
	m.cursor = max(slices.IndexFunc(m.rows, func(row menuRow) bool { return row.label == was }), 0)
}

func (m *menu) continueRow() []menuRow {
	latest, ok := m.session.Latest()
	if !ok {
		return nil
	}
	return []menuRow{{
		label: "Continue", detail: catalog.Find(latest.Game).Title, game: latest.Game,
		about: "Go on where you left off: " + latest.Describe() + ".",
		choose: func() tea.Cmd {
			watcher, err := m.session.Open(latest.ID)
			return m.play(watcher, err, &m.note)
		},
	}}
}

func (m *menu) gameRows(profile store.Profile) (rows []menuRow) {
	for i, entry := range catalog.Games {
		rows = append(rows, menuRow{
			label: entry.Title, about: entry.Pitch, game: entry.Name, versus: true, gap: i == 0,
			choose: func() tea.Cmd {
				watcher, err := m.session.Start(m.plan(entry.Name))
				return m.play(watcher, err, &m.note)
			},
		})
	}
	skill, _, _ := profile.Career.Skill()
	return append(rows, menuRow{
		label: "Beach career", detail: fmt.Sprint("skill ", skill), game: catalog.Stages[0].Setup.Game(),
		about:  "New to Beach? Start here. Six beaches teach one idea at a time, and your skill grows.",
		choose: func() tea.Cmd { return m.open(newCareer(m.app)) },
	})
}

func (m *menu) serverRows() []menuRow {
	if !m.session.Online() {
		return nil
	}
	return []menuRow{
		{
			label: "Rooms", detail: "play people", gap: true, about: "Host a game for other people, join one by its code, or watch.",
			choose: func() tea.Cmd { return m.open(&lobby{app: m.app}) },
		},
		{
			label: "Leaderboard", about: "The best players on this server.",
			choose: func() tea.Cmd { return m.open(&leaderboard{app: m.app}) },
		},
	}
}

func (m *menu) playerRows(profile store.Profile) []menuRow {
	daily := menuRow{
		label: "Daily puzzle", gap: true, game: catalog.Games[0].Name,
		about:  "One position, one winning move, and the same for everyone today.",
		choose: func() tea.Cmd { return m.open(newPuzzle(m.app, match.DailyPuzzle(time.Now()))) },
	}
	if streak := match.DailyStreak(profile.Puzzles, time.Now()); streak > 0 {
		daily.detail = fmt.Sprint(streak, "-day streak")
	}
	rows := []menuRow{
		daily,
		{
			label: "Puzzles", game: daily.game, about: "Find the one winning move. They get harder as you succeed.",
			choose: func() tea.Cmd { return m.open(newPuzzle(m.app, m.session.NextPuzzle())) },
		},
		{
			label: "History", about: "Your games to resume, replay or review, and your wins and streaks.",
			choose: func() tea.Cmd { return m.open(&history{app: m.app}) },
		},
		{
			label: "Settings", about: "Your name, the theme and animation.",
			choose: func() tea.Cmd { return m.open(newSettings(m.app)) },
		},
	}
	if m.session.ReturnCode() == "" {
		return rows
	}
	return append(rows, menuRow{
		label: "Return code", detail: "been here?", about: "Played here as a guest before? Enter your code to get your games back.",
		choose: func() tea.Cmd { return m.open(newReturnForm(m.app)) },
	})
}
