package ui

import (
	"fmt"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// fullTitles is the least width at which lists have room for games' titles rather than their names.
const fullTitles = 74

func (h *historyView) page() page {
	p := page{
		title: "History",
		about: []string{
			"The statistics count unassisted games with the default setup and an unchosen seed. " +
				"Imported games, career games and games at one keyboard do not count.",
			"A move is one player's pick, so a round of Beach has a move for each builder.",
			"Reviewing a game before its end marks it as assisted.",
		},
	}
	if !h.loaded {
		return p
	}
	p.status = fmt.Sprintf("best streak %d · streak %d", h.stats.BestStreak, h.stats.Streak)
	p.body = h.body
	p.keys = append(h.keys(), keys.Back)
	if len(h.games) > 0 && !h.statsOnly {
		if why := h.games[h.cursor].WhyUncounted(); why != "" {
			p.message.text = "Not counted: " + why + "."
		}
	}
	return p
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

func (h *historyView) body(a draw.Area) {
	const fewestGames = 5
	if len(h.games) == 0 && !h.statsOnly {
		draw.Notice{Headline: "No games yet.", Detail: "Each appears here as you play."}.Draw(h.underPicture(a, 5, seaside))
		return
	}
	gap := h.window.Gap()
	statsRows := h.statisticsRows(a.W-4) + 2*gap
	if h.statsOnly {
		h.statistics(h.underPicture(a, statsRows, seaside))
		return
	}
	chosen := h.games[h.cursor]
	a = h.underPicture(a, statsRows+2+draw.Clamp(len(h.games), fewestGames, max(a.H/3, 12)), previewOf(chosen.Game, chosen.Stage))
	if a.H >= statsRows+min(len(h.games), fewestGames)+2 {
		h.statistics(a.TakeTop(statsRows))
		a.TakeTop(1)
	}
	h.gamesTable(a.Panel())
}

// gameLabel is a game's title or, without room for that, its name.
func gameLabel(name game.Name, roomForTitle bool) string {
	if roomForTitle {
		return catalog.Title(name)
	}
	return string(name)
}

// placeLabel is [gameLabel], but a game of the career or a tour goes by its beach.
func placeLabel(g model.Summary, roomForTitle bool) string {
	title := catalog.TitleAt(g.Game, g.Stage, g.Tour)
	if title == catalog.Title(g.Game) {
		return gameLabel(g.Game, roomForTitle)
	}
	if roomForTitle {
		return title
	}
	firstWord, _, _ := strings.Cut(title, " ")
	return strings.TrimRight(firstWord, "',")
}

func (h *historyView) gamesTable(a draw.Area) {
	t := a.Theme
	inks := map[model.Status]draw.Ink{model.Won: t.Good, model.Lost: t.Bad, model.Drawn: t.Plain, model.Unfinished: t.Accent}
	roomy := a.W >= fullTitles
	columns := []draw.Column{{Title: "No.", Width: 6}, {Title: "Game", Width: 10}, {Title: "Against"}, {Title: " Result", Width: 11}}
	if roomy {
		spare := (a.W - fullTitles) / 6
		columns[1].Width = 19 + spare
		columns[3].Width += 1 + spare
		columns = append(columns, draw.Column{Title: "Moves", Width: 7 + spare}, draw.Column{Title: "Started", Width: 17 + spare})
	}
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		g := h.games[i]
		return draw.Cells{
			t.Muted.Of(gameNumber(g.ID)),
			t.Plain.Of(placeLabel(g, roomy)),
			t.Plain.Of(g.Opponent),
			inks[g.Status].Of(" " + string(g.Status)),
			t.Plain.Of(draw.PadLeft(strconv.Itoa(g.Moves), 5)),
			t.Muted.Of(g.Started.Local().Format("Jan _2") + "  " + g.Mark()),
		}, draw.RowTarget(i)
	}
	a.Table(draw.Table{Columns: columns, Rows: len(h.games), Cursor: h.cursor, Row: row})
}
