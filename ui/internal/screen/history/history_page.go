package history

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/view"
)

func (h *historyScreen) Page(draw.Size) view.Page {
	p := view.Page{
		Title: "History",
		About: []string{
			"The statistics count unassisted games with the default setup and an unchosen seed. " +
				"Imported games, career games and games at one keyboard do not count.",
			"A move is one player's pick, so a round of Beach has a move for each builder.",
			"Reviewing a game before its end marks it as assisted.",
		},
	}
	if !h.loaded {
		return p
	}
	p.Status = fmt.Sprintf("best streak %d · streak %d", h.stats.BestStreak, h.stats.Streak)
	p.Body = h.body
	p.Actions = h.actions()
	if len(h.games) > 0 && !h.statsOnly {
		if why := h.games[h.list.Cursor()].WhyUncounted(); why != "" {
			p.Message.Text = "Not counted: " + why + "."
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

func (h *historyScreen) body(a draw.Area) {
	const fewestGames = 5
	if len(h.games) == 0 && !h.statsOnly {
		draw.Notice{Headline: "No games yet.", Detail: "Each appears here as you play."}.Draw(a.UnderPicture(5, board.Seaside))
		return
	}
	gap := a.Window().Gap()
	statsRows := h.statisticsRows(a.W-4) + 2*gap
	if h.statsOnly {
		h.statistics(a.UnderPicture(statsRows, board.Seaside))
		return
	}
	chosen := h.games[h.list.Cursor()]
	a = a.UnderPicture(statsRows+2+draw.Clamp(len(h.games), fewestGames, max(a.H/3, 12)), board.PreviewOf(chosen.Game, chosen.Stage))
	if a.H >= statsRows+min(len(h.games), fewestGames)+2 {
		h.statistics(a.TakeTop(statsRows))
		a.TakeTop(1)
	}
	h.gamesTable(a.Panel())
}

// placeLabel is [view.GameLabel], but a game of the career or a tour goes by its beach.
func placeLabel(g model.Summary, roomForTitle bool) string {
	title := catalog.TitleAt(g.Game, g.Stage, g.Tour)
	if title == catalog.Title(g.Game) {
		return view.GameLabel(g.Game, roomForTitle)
	}
	if roomForTitle {
		return title
	}
	firstWord, _, _ := strings.Cut(title, " ")
	return strings.TrimRight(firstWord, "',")
}

func (h *historyScreen) gamesTable(a draw.Area) {
	t := a.Theme
	inks := map[model.Status]draw.Ink{model.Won: t.Good, model.Lost: t.Bad, model.Drawn: t.Plain, model.Unfinished: t.Accent}
	roomy := a.W >= view.FullTitles
	columns := []draw.Column{{Title: "No.", Width: 6}, {Title: "Game", Width: 10}, {Title: "Against"}, {Title: " Result", Width: 11}}
	if roomy {
		spare := (a.W - view.FullTitles) / 6
		columns[1].Width = 19 + spare
		columns[3].Width += 1 + spare
		columns = append(columns, draw.Column{Title: "Moves", Width: 7 + spare}, draw.Column{Title: "Started", Width: 17 + spare})
	}
	cells := func(i int) draw.Cells {
		g := h.games[i]
		return draw.Cells{
			t.Muted.Of(gameNumber(g.ID)),
			t.Plain.Of(placeLabel(g, roomy)),
			t.Plain.Of(g.Opponent),
			inks[g.Status].Of(" " + string(g.Status)),
			t.Plain.Of(draw.PadLeft(strconv.Itoa(g.Moves), 5)),
			t.Muted.Of(g.Started.Local().Format("Jan _2") + "  " + g.Mark()),
		}
	}
	h.list.DrawTable(a, columns, cells)
}
