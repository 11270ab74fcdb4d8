package ui

import (
	"fmt"
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/table"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/form"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// fullTitles is the least width at which lists have room for games' titles rather than their names.
const fullTitles = 76

func (h *historyView) page() page {
	p := page{
		title: "History",
		about: []string{
			"The statistics count unassisted games with the default setup and an unchosen seed. " +
				"Imported games, career games and games at one keyboard do not count.",
			"Reviewing a game before its end marks it as assisted.",
		},
	}
	if !h.loaded {
		return p
	}
	p.status = fmt.Sprintf("best streak %d · streak %d", h.stats.BestStreak, h.stats.Streak)
	p.body = h.body
	p.keys = append(h.keys(), keys.Back)
	if h.confirmingDelete {
		p.message = yesOrNo("Delete game " + gameNumber(h.games[h.cursor].ID) + " for good?")
	}
	return p
}

// yesOrNo asks a question that only [keys.Yes] confirms.
func yesOrNo(question string) message {
	return message{question + " " + keys.Yes.Help().Key + " for yes, any other key for no.", draw.Trouble}
}

func gameNumber(id model.GameID) string {
	if !id.Stored() {
		return "new"
	}
	return fmt.Sprint(id)
}

func (h *historyView) keys() []key.Binding {
	switch {
	case h.statsOnly:
		return []key.Binding{keys.As(keys.Statistics, "games")}
	case len(h.games) == 0:
		return nil
	}
	open := keys.As(keys.Enter, "replay")
	if h.games[h.cursor].Resumable() {
		open = keys.As(keys.Enter, "resume")
	}
	return []key.Binding{open, keys.Review, keys.Delete, keys.Statistics, keys.UpDown, keys.Replay}
}

func (h *historyView) body(at draw.Size) []string {
	stats := h.statistics(at.W)
	switch {
	case h.statsOnly:
		return stats[:min(len(stats), at.H)]
	case len(h.games) == 0:
		return draw.Middle([]string{"No games yet.", h.theme.Muted.Paint("Each appears here as you play.")}, at)
	case at.H < 2*len(stats)+2:
		return h.gamesTable(at)
	}
	return slices.Concat(stats, []string{""}, h.gamesTable(at.Shorter(len(stats)+1)))
}

// statistics is wins out of games played, by game and opponent.
func (h *historyView) statistics(w int) []string {
	t := h.theme
	nameWidth := 19
	cellWidth := 8
	indent := "  "
	heading := "  Won/played"
	if w < fullTitles {
		nameWidth = 8
		cellWidth = min((w-8)/6, 8)
		indent = ""
		heading = "Won"
	}
	opponents := append(form.Range(game.MinLevel, game.MaxLevel), 0)
	heading = draw.Pad(heading, nameWidth)
	for _, level := range opponents {
		heading += draw.PadLeft(opponentHeading(level, cellWidth), cellWidth)
	}
	lines := []string{t.Muted.Paint(heading)}
	for _, entry := range catalog.Games {
		line := draw.Fit(indent+gameLabel(entry.Name, w >= fullTitles), nameWidth)
		for _, level := range opponents {
			line += scoreCell(t, h.stats.Against(entry.Name, level), cellWidth)
		}
		lines = append(lines, line)
	}
	for _, line := range draw.Wrap(h.highestBeaten(), w-2) {
		lines = append(lines, indent+t.Muted.Paint(line))
	}
	return lines
}

func gameLabel(name game.Name, roomForTitle bool) string {
	if roomForTitle {
		return catalog.Title(name)
	}
	return string(name)
}

// opponentHeading names a level, or people for 0, in less than w cells.
func opponentHeading(level game.Level, w int) string {
	switch {
	case level == 0 && w > 6:
		return "People"
	case level == 0:
		return "Ppl"
	case w > 5:
		return catalog.OpponentAt(level).Name
	}
	return fmt.Sprint("L", level)
}

func (h *historyView) highestBeaten() string {
	var beaten []string
	for _, entry := range catalog.Games {
		if level := h.stats.HighestBeaten(entry.Name); level > 0 {
			beaten = append(beaten, fmt.Sprint(level, " in ", entry.Title))
		}
	}
	if len(beaten) == 0 {
		return "No computer beaten yet."
	}
	return "Highest level beaten: " + text.List(beaten, "and") + "."
}

func scoreCell(t *draw.Theme, score model.Score, w int) string {
	figures := fmt.Sprint(score.Won, "/", score.Played())
	switch {
	case score.Played() == 0:
		return t.Faint.Paint(draw.PadLeft("·", w))
	case len(figures) >= w:
		return draw.PadLeft(strconv.Itoa(score.Won), w)
	}
	return draw.PadLeft(figures, w)
}

func (h *historyView) gamesTable(at draw.Size) []string {
	t := h.theme
	inks := map[model.Status]draw.Ink{model.Won: t.Good, model.Lost: t.Bad, model.Unfinished: t.Accent}
	roomy := at.W >= fullTitles
	columns := []table.Column{{Title: "No.", Width: 6}, {Title: "Game", Width: 8}, {Title: "Against"}, {Title: " Result", Width: 12}}
	if roomy {
		columns[1].Width = 19
		columns = append(columns, table.Column{Title: "Moves  Started", Width: 24})
	}
	rows := make([]table.Row, len(h.games))
	for i, g := range h.games {
		rows[i] = table.Row{t.Muted.Paint(gameNumber(g.ID)), gameLabel(g.Game, roomy), g.Opponent, " " + inks[g.Status].Paint(string(g.Status))}
		if roomy {
			started := g.Started.Local().Format("Jan _2")
			rows[i] = append(rows[i], fmt.Sprintf("%5d  ", g.Moves)+t.Muted.Paint(started+"  "+g.Mark()))
		}
	}
	return t.Table(at, columns, rows, h.cursor)
}
