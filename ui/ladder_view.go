package ui

import (
	"context"
	"fmt"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// levels is the number of rungs in each game.
const levels = int(game.MaxLevel)

// ladderView shows each game's opponents, and the stars won from them.
type ladderView struct {
	*app
	// cursor counts along each game's rungs, and then on to the next game's.
	cursor  int
	grading watch
}

// newLadderView starts on the first opponent who is not yet beaten.
func newLadderView(a *app) *ladderView {
	l := &ladderView{app: a}
	for l.cursor < levels-1 && l.starsAt(l.cursor) > 0 {
		l.cursor++
	}
	return l
}

func rungAt(place int) model.Rung {
	return model.Rung{Game: catalog.Games[place/levels].Name, Level: game.MinLevel + game.Level(place%levels)}
}

func (l *ladderView) starsAt(place int) model.Stars {
	return l.visit.Account.Profile().Ladder.On(rungAt(place))
}

func (l *ladderView) update(msg tea.Msg) tea.Cmd {
	v := l.visit
	switch msg := msg.(type) {
	case shown:
		return l.grading.start(l.app, l, func(ctx context.Context) tea.Msg { return failed{v.GradeOldWins(ctx)} })
	case closed:
		l.grading.stop()
	case rowClicked:
		l.cursor = msg.row
	case tea.KeyPressMsg:
		return l.press(msg)
	}
	return nil
}

func (l *ladderView) press(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, keys.Arrows):
		dx, dy := keys.Direction(press)
		row := draw.Clamp(l.cursor/levels+dy, 0, len(catalog.Games)-1)
		l.cursor = row*levels + draw.Clamp(l.cursor%levels+dx, 0, levels-1)
		return nil
	case key.Matches(press, keys.Enter):
		v := l.visit
		rung := rungAt(l.cursor)
		return l.openGame(func(ctx context.Context) (*match.Handle, error) { return menu.PlayRung(ctx, v, rung) })
	}
	return l.commonKey(press)
}

func (l *ladderView) page() page {
	opponent := catalog.OpponentAt(rungAt(l.cursor).Level)
	about := []string{"Each opponent has three stars to give in each game. The career has rewards of its own."}
	for i, star := range menu.AboutStars {
		about = append(about, fmt.Sprintf("Star %d is for %s.", i+1, star))
	}
	return page{
		title:   "Ladder",
		status:  menu.StarCount(l.visit.Account.Profile().Ladder),
		body:    l.body,
		message: message{text: opponent.Name + ": " + opponent.Character},
		keys:    []key.Binding{keys.As(keys.Enter, "play"), keys.As(keys.Arrows, "choose"), keys.Back},
		about:   append(about, "Accuracy is how much of the chance at stake your moves kept. Luck plays no part in it."),
	}
}

func (l *ladderView) body(a draw.Area) {
	t := a.Theme
	labelWidth := max(a.W/6, 19)
	if a.W < fullTitles {
		labelWidth = 8
	}
	spacing := 1 + l.window.Gap()
	rows := 1 + spacing*len(catalog.Games)
	a = l.underPicture(a, rows+1+len(menu.AboutStars), func(a draw.Area) { l.podium(a, labelWidth+2) })
	if l.window.Compact() {
		a.Fill(t.Panel)
	} else {
		a = a.Panel().Inset(0, l.window.Gap())
	}

	for level := range levels {
		heading := rungColumn(a.Row(0), labelWidth, level)
		heading.WriteCentred(0, t.Bold.Of(opponentHeading(rungAt(level).Level, heading.W+1)))
	}
	for place := range levels * len(catalog.Games) {
		row := a.Row(spacing * (1 + place/levels))
		row.Write(0, 0, t.Plain.Of(gameLabel(rungAt(place).Game, labelWidth > 8)))
		cell := rungColumn(row, labelWidth, place%levels).Centred(draw.Size{W: 7, H: 1})
		cell.WriteCentred(0, t.Stars(int(l.starsAt(place)), int(model.MaxStars))...)
		cell.Point(place == l.cursor, draw.RowTarget(place))
	}
	a.TakeTop(rows + 1)
	for i, about := range menu.AboutStars {
		if i < a.H {
			short, _, _ := strings.Cut(about, ",")
			a.Write(0, i, t.Title.Times("★", i+1))
			a.Write(4, i, t.Muted.Of(text.Capital(draw.FirstFitting(a.W-4, about, short))))
		}
	}
}

func rungColumn(a draw.Area, labelWidth, level int) draw.Area {
	a.TakeLeft(labelWidth)
	return a.Column(level, levels)
}

// podium stands the opponents on steps of sand, each above their column.
func (l *ladderView) podium(a draw.Area, labelWidth int) {
	art.Seaside{Place: art.Home, LandmarkAt: 10}.Paint(a.Canvas())
	a.TakeRight(2)
	if rungColumn(a, labelWidth, 0).W < art.FaceSize.W {
		return
	}
	scale := draw.Clamp(min(a.H/(2*art.FaceSize.H), (a.W-labelWidth)/levels/(art.FaceSize.W+1)), 1, 3)
	climb := a.H - scale*art.FaceSize.H - 1
	for level := range levels {
		column := rungColumn(a, labelWidth, level)
		art.PaintStep(column.TakeBottom(1 + (climb-1)*level/(levels-1)).Canvas())
		face := faceOf(a.Theme, rungAt(level).Level)
		if level != l.cursor%levels {
			face.Expression = art.Calm
		}
		place := column.TakeBottom(scale * art.FaceSize.H)
		face.Paint(place.Centred(draw.Size{W: scale * art.FaceSize.W, H: place.H}).Canvas(), scale)
		place.Clickable(draw.RowTarget(l.cursor/levels*levels + level).OrEnter(level == l.cursor%levels))
	}
}
