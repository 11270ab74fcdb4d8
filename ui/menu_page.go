package ui

import (
	"fmt"
	"slices"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
)

var logo = [2][]string{
	{"█▀█", "█▀▀", "█▀▀", "█▀▀", "█▀▀", "█▀▀"},
	{"█▀▄", "██▄", "█▄▄", "██▄", "▄▄█", "▄▄█"},
}

func (m *menu) page() page {
	row := m.rows[m.cursor]
	p := page{title: "Recess", status: m.session.Settings().Name, body: m.body, message: m.message(row), about: []string{row.about}}
	p.keys = []key{{"↑↓", "choose"}, {"enter", "open"}, {"q", "quit"}}
	if row.versus {
		p.keys = []key{{"↑↓", "choose"}, {"enter", "play"}, {"←→", "opponent"}, {"o", "options"}, {"q", "quit"}}
		p.about = catalog.Find(row.game).Rules
	}
	return p
}

func (m *menu) message(row menuRow) message {
	switch code := m.session.ReturnCode(); {
	case m.note.text != "":
		return m.note
	case m.session.Unsaved() != nil:
		return complaint(fmt.Errorf("playing unsaved: %w", m.session.Unsaved()))
	case code != "":
		return message{"You are a guest. Keep this return code: " + code, advice}
	case !m.window.wide() && !m.window.compact():
		return message{text: row.about}
	}
	return message{}
}

func (m *menu) body(at size) []string {
	if m.window.wide() {
		return m.theme.split(at, at.w-max(38, at.w*2/5)-3, m.choices, m.preview)
	}
	lines := tall(m.choices(size{at.w, at.h - 1}), at.h-1)
	if m.rows[m.cursor].versus {
		lines = append(lines, m.theme.muted.paint("  Opponent ")+m.theme.choice(opponentLabel(m.session.Settings().Level), true))
	}
	return lines
}

func (m *menu) choices(at size) []string {
	t := m.theme
	var lines []string
	focus, roomy := 0, at.h >= len(m.rows)+3
	for i, row := range m.rows {
		if row.gap && i > 0 && roomy {
			lines = append(lines, "")
		}
		if i == m.cursor {
			focus = len(lines)
		}
		lines = append(lines, pad(t.pointer(i == m.cursor, row.label), 20)+t.muted.paint(shorten(row.detail, at.w-21)))
	}
	if spare := at.h - len(lines); spare >= 3 && !t.ascii {
		heading := []string{"  ", "  ", ""}
		for y, letters := range logo {
			for x, letter := range letters {
				heading[y] += t.hue(x).bright.paint(letter) + " "
			}
		}
		return slices.Concat(make([]string, min(spare-3, at.h/12)), heading, lines)
	}
	shown := around(lines, focus, at.h)
	if last := len(shown) - 1; last >= 0 && shown[last] != lines[len(lines)-1] {
		shown[last] = spread(shown[last], t.faint.paint("↓"), at.w)
	}
	return shown
}

func opponentLabel(level game.Level) string {
	return fmt.Sprintf("%s, level %d", catalog.OpponentAt(level).Name, level)
}

// choice is a value that left and right change.
func (t *theme) choice(value string, active bool) string {
	if active {
		return t.accent.paint("◂ ") + t.bold.paint(value) + t.accent.paint(" ▸")
	}
	return "  " + value
}

func (m *menu) preview(at size) []string {
	t, row := m.theme, m.rows[m.cursor]
	words := wrap(row.about, at.w)
	if row.versus {
		level := m.session.Settings().Level
		words = slices.Concat(tall(words, max(len(words), 3)), []string{"", t.muted.paint("Opponent  ") + t.choice(opponentLabel(level), true)},
			t.muted.paintAll(wrap(catalog.OpponentAt(level).Character, at.w)))
	}
	const wordRows = 7
	art := size{at.w, min(at.h-wordRows-3, 16)}
	return slices.Concat([]string{"", t.bold.paint(row.label)}, tall(t.picture(row.game, art), art.h), []string{""}, words)
}

// picture is a game at a glance. Rows that are no game's get the seaside.
func (t *theme) picture(name game.Name, at size) []string {
	switch name {
	case marbles.Name:
		const heap, side = 50, 4
		w, colour := at.w-4, t.hue(1)
		taken := w * side * side / heap
		bar := colour.bright.repeat("█", w-taken) + colour.shade.repeat("▒", taken) + t.bold.paint(fmt.Sprint(" ", heap))
		return append([]string{"", bar, ""}, t.pile(heap, side, colour, size{at.w, at.h - 3})...)
	case beach.Name:
		return t.shore(at, beach.Goal, []sandcastle{
			{name: "You", hue: t.hue(0), height: 80, turrets: 3},
			{name: "Robin", hue: t.hue(1), height: 44, turrets: 1},
			{name: "Wren", hue: t.hue(2), height: 66, turrets: 2},
		})
	case "":
		return t.shore(at, beach.Goal, []sandcastle{{name: "Recess", hue: t.hue(3), height: 58, turrets: 2}})
	}
	return t.shore(at, beach.Goal, []sandcastle{{name: "You", hue: t.hue(0), height: 78}, {name: "Robin", hue: t.hue(1), height: 55}})
}
