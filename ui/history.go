package ui

import (
	"fmt"
	"slices"
	"strconv"

	"charm.land/bubbles/v2/table"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/text"
)

// historyPage is how many games are read at a time, so that opening History
// costs the same however many there are.
const historyPage = 40

// history is the table of games and the statistics.
type history struct {
	*app
	games     []store.Summary
	more      bool
	stats     store.Stats
	list      list
	statsOnly bool // for a window without room for both
	deleting  bool
	note      message
}

func (h *history) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		h.reload()
	case tea.KeyPressMsg:
		h.note = message{}
		return h.press(msg.String())
	}
	return nil
}

func (h *history) reload() {
	var err error
	h.games, h.more = nil, true
	h.stats, err = h.session.Stats()
	h.note = complaint(err)
	h.scroll(0)
}

func (h *history) scroll(by int) {
	for h.more && h.list.cursor+by >= len(h.games)-1 {
		page := store.Page{Size: historyPage}
		if len(h.games) > 0 {
			page.Before = h.games[len(h.games)-1].ID
		}
		games, err := h.session.History(page)
		if err != nil {
			h.note = complaint(err)
		}
		h.games, h.more = append(h.games, games...), len(games) == historyPage
	}
	h.list.step(by, len(h.games))
}

func (h *history) press(pressed string) tea.Cmd {
	_, dy, arrow := direction(pressed)
	switch {
	case h.deleting:
		h.confirmDelete(pressed)
	case arrow:
		h.scroll(dy)
	case pressed == "pgdown", pressed == "pgup":
		h.scroll(map[string]int{"pgdown": 10, "pgup": -10}[pressed])
	case pressed == "s":
		h.statsOnly = !h.statsOnly
	case len(h.games) > 0 && !h.statsOnly && slices.Contains([]string{"enter", "p", "v", "d"}, pressed):
		return h.act(pressed, h.games[h.list.cursor])
	default:
		return h.everywhere(pressed)
	}
	return nil
}

func (h *history) act(pressed string, chosen store.Summary) tea.Cmd {
	switch {
	case pressed == "d":
		h.deleting, h.note = true, message{fmt.Sprintf("Delete game %d for good? y for yes, any other key for no.", chosen.ID), trouble}
		return nil
	case pressed == "enter" && chosen.Status == store.Unfinished:
		watcher, err := h.session.Open(chosen.ID)
		return h.play(watcher, err, &h.note)
	}
	graded := pressed == "v"
	look, err := h.session.Look(chosen.ID, graded)
	if h.note = complaint(err); err != nil {
		return nil
	}
	return h.open(newReplay(h.app, look, graded))
}

func (h *history) confirmDelete(pressed string) {
	if h.deleting = false; pressed != "y" {
		return
	}
	err := h.session.Delete(h.games[h.list.cursor].ID)
	if h.reload(); err != nil {
		h.note = complaint(err)
	}
}

func (h *history) page() page {
	p := page{
		title: "History", status: fmt.Sprintf("best streak %d · streak %d", h.stats.BestStreak, h.stats.Streak),
		body: h.body, message: h.note,
		about: []string{
			"The statistics count unassisted games with the default setup and an unchosen seed. Imported games, career games and games at one keyboard do not count.",
			"Reviewing a game before its end marks it as assisted.",
		},
	}
	switch {
	case h.statsOnly:
		p.keys = []key{{"s", "games"}}
	case len(h.games) > 0:
		open := either(h.games[h.list.cursor].Status == store.Unfinished, "resume", "replay")
		p.keys = []key{{"enter", open}, {"v", "review"}, {"d", "delete"}, {"s", "statistics"}, {"↑↓", "choose"}, {"p", "replay"}}
	}
	p.keys = append(p.keys, key{"esc", "back"})
	return p
}

func (h *history) body(at size) []string {
	stats := h.statistics(at.w)
	switch {
	case h.statsOnly:
		return stats
	case len(h.games) == 0:
		return middle([]string{"No games yet.", h.theme.muted.paint("Each is saved here as you play.")}, at)
	case at.h < 2*len(stats)+2:
		return h.table(at)
	}
	return slices.Concat(stats, []string{""}, h.table(size{at.w, at.h - len(stats) - 1}))
}

// statistics is wins out of games played, by game and opponent.
func (h *history) statistics(w int) []string {
	t, names, cell := h.theme, 19, 8
	if w < 76 {
		names, cell = 8, min((w-8)/6, 8)
	}
	heading, beaten := pad(either(names > 8, "  Won/played", "Won"), names), []string{}
	for level := game.MinLevel; level <= game.MaxLevel; level++ {
		heading += padLeft(either(cell > 5, catalog.OpponentAt(level).Name, fmt.Sprint("L", level)), cell)
	}
	lines := []string{t.muted.paint(heading + padLeft(either(cell > 6, "People", "Ppl"), cell))}
	for _, entry := range catalog.Games {
		line := pad(either(names > 8, "  "+entry.Title, string(entry.Name)), names)
		for _, level := range []game.Level{1, 2, 3, 4, 5, 0} {
			line += t.scoreCell(h.stats.Against(entry.Name, level), cell)
		}
		lines = append(lines, line)
		if level := h.stats.HighestBeaten(entry.Name); level > 0 {
			beaten = append(beaten, fmt.Sprint(level, " in ", entry.Title))
		}
	}
	highest := either(len(beaten) == 0, "No computer beaten yet.", "Highest level beaten: "+text.List(beaten, "and")+".")
	for _, line := range wrap(highest, w-2) {
		lines = append(lines, spaces(min(names-8, 2))+t.muted.paint(line))
	}
	return lines
}

func (t *theme) scoreCell(score store.Score, w int) string {
	switch figures := fmt.Sprint(score.Won, "/", score.Played()); {
	case score.Played() == 0:
		return t.faint.paint(padLeft("·", w))
	case len(figures) >= w:
		return padLeft(strconv.Itoa(score.Won), w)
	default:
		return padLeft(figures, w)
	}
}

func (h *history) table(at size) []string {
	t := h.theme
	tints := map[store.Status]ink{store.Won: t.good, store.Lost: t.bad, store.Unfinished: t.accent}
	roomy := at.w >= 76
	columns := []table.Column{{Title: "No.", Width: 6}, {Title: "Game", Width: 8}, {Title: "Against"}, {Title: " Result", Width: 12}}
	if roomy {
		columns[1].Width = 19
		columns = append(columns, table.Column{Title: "Moves  Started", Width: 23})
	}
	rows := make([]table.Row, len(h.games))
	for i, g := range h.games {
		rows[i] = table.Row{
			t.muted.paint(fmt.Sprint(g.ID)), either(roomy, catalog.Find(g.Game).Title, string(g.Game)),
			g.Opponent, " " + tints[g.Status].paint(string(g.Status)),
		}
		if roomy {
			rows[i] = append(rows[i], fmt.Sprintf("%5d  ", g.Moves)+t.muted.paint(g.Started.Local().Format("Jan _2  ")+g.Mark()))
		}
	}
	return h.list.draw(t, at, columns, rows, h.list.cursor)
}
