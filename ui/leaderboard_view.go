package ui

import (
	"context"
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/player/progress"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// leaderboardView is a server's best players. It follows the results as they come.
type leaderboardView struct {
	*app
	// board is nil until it has been read.
	board    *progress.Reading
	cursor   int
	watching watch
}

type leaderboardRead struct {
	board progress.Reading
	err   error
}

func (l *leaderboardView) update(msg tea.Msg) tea.Cmd {
	leaderboard := l.visit.Leaderboard
	switch msg := msg.(type) {
	case shown:
		return l.watching.start(l.app, l, func(ctx context.Context) tea.Msg {
			board, err := leaderboard.Read(ctx)
			return leaderboardRead{board, err}
		})
	case leaderboardRead:
		l.setBoard(msg)
		return l.watching.start(l.app, l, func(ctx context.Context) tea.Msg {
			board, err := leaderboard.Next(ctx, msg.board)
			return leaderboardRead{board, err}
		})
	case rowClicked:
		l.cursor = msg.row
	case closed:
		l.watching.stop()
	case tea.KeyPressMsg:
		if !key.Matches(msg, keys.UpDown) || l.board == nil {
			return l.commonKey(msg)
		}
		_, dy := keys.Direction(msg)
		l.cursor = draw.Clamp(l.cursor+dy, 0, len(l.board.Standings)-1)
	}
	return nil
}

// setBoard starts with the cursor on the player's own row.
func (l *leaderboardView) setBoard(read leaderboardRead) {
	if read.err != nil {
		l.flash = errorMessage(read.err)
		return
	}
	if l.board == nil {
		l.cursor = slices.IndexFunc(read.board.Standings, l.isOwn)
	}
	l.board = &read.board
	l.cursor = draw.Clamp(l.cursor, 0, len(l.board.Standings)-1)
}

func (l *leaderboardView) isOwn(s model.Standing) bool { return s.Player == l.visit.Account.Identity() }

func (l *leaderboardView) page() page {
	points := fmt.Sprintf("A win earns the computer's level, or %d against people.", model.PointsAgainstPeople)
	p := page{
		title:   "Leaderboard",
		message: message{text: points},
		keys:    []key.Binding{keys.As(keys.UpDown, "scroll"), keys.Back},
		about: []string{
			points + " Only unassisted games with the default setup count.",
			fmt.Sprintf("If your rival gives up, the win earns points only if you have made %d moves. Only your first %d wins against any one person earn points.",
				model.MovesOfRealPlay, model.ScoringWinsPerRival),
		},
	}
	if l.board != nil {
		p.body = l.body
	}
	return p
}

func (l *leaderboardView) body(a draw.Area) {
	const widest, fewestRows = 70, 6
	t := a.Theme
	standings := l.board.Standings
	a = l.underPicture(a, max(len(standings)+1, fewestRows), trophyPicture)
	if len(standings) == 0 {
		draw.Notice{Headline: l.board.WhyEmpty()}.Draw(a)
		return
	}
	a = a.PaddedPanel(len(standings) + 1)
	columns := []draw.Column{{Title: "#", Width: 4}, {Title: "Player"}, {Title: " Points", Width: 7}, {Title: "  Won Games", Width: 11}}
	own := slices.IndexFunc(standings, l.isOwn)
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		s := standings[i]
		place := t.Muted.Of(fmt.Sprint(i + 1))
		if i < 3 && s.Points > 0 {
			place = t.Title.Of(fmt.Sprint(i+1, " ★"))
		}
		name := t.Plain.Of(s.Name)
		if i == own {
			name = t.Accent.Of(s.Name + " (you)")
		}
		games := fmt.Sprintf("%5d %5d", s.Won, s.Played())
		return draw.Cells{place, name, t.Bold.Of(fmt.Sprintf("%7d", s.Points)), t.Muted.Of(games)}, draw.RowTarget(i)
	}
	a.Centred(draw.Size{W: widest, H: a.H}).Table(draw.Table{Columns: columns, Rows: len(standings), Cursor: l.cursor, Row: row})
}

func trophyPicture(a draw.Area) {
	c := a.Canvas()
	art.Seaside{Place: art.Sunset, LandmarkAt: 20}.Paint(c)
	scale := draw.Clamp(c.H/16, 1, 4)
	side := scale * art.FaceSize.W
	art.PaintTrophy(c, (c.W-side)/2, art.Ground(c.H)-side, scale)
}
