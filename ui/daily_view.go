package ui

import (
	"context"
	"errors"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/keys"
)

// The daily's two parts, as rows.
const dailyPuzzleRow, dailyGameRow = 0, 1

// dailyView is the day's puzzle and game, the result, the calendar and a server's table.
type dailyView struct {
	*app
	// now is when the view was last shown. It is zero until then.
	now   time.Time
	table []model.DayStanding
	// begun means that the day's game has been dealt.
	begun  bool
	cursor int
	// lastMonth turns the calendar back, and others shows it and the table in a window that has no room beside the result.
	lastMonth, others bool
}

type dayLoaded struct {
	now   time.Time
	begun bool
	table []model.DayStanding
	err   error
}

func (d *dailyView) date() model.Date { return model.DateOf(d.now) }

func (d *dailyView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		return d.load()
	case dayLoaded:
		d.now, d.begun, d.table = msg.now, msg.begun, msg.table
		d.flash = errorMessage(msg.err)
		d.cursor = dailyPuzzleRow
		if d.visit.Account.Profile().Day(d.date()).Puzzle != "" {
			d.cursor = dailyGameRow
		}
	case rowClicked:
		d.cursor = msg.row
	case tea.KeyPressMsg:
		return d.press(msg)
	}
	return nil
}

func (d *dailyView) load() tea.Cmd {
	v := d.visit
	return d.await(d, func(ctx context.Context) tea.Msg {
		loaded := dayLoaded{now: time.Now()}
		id, err := v.Daily.CatchUp(ctx, model.DateOf(loaded.now))
		loaded.begun = id != 0
		if v.Online {
			loaded.table, loaded.err = v.Daily.Table(ctx, model.DateOf(loaded.now))
		}
		loaded.err = errors.Join(err, loaded.err)
		return loaded
	})
}

func (d *dailyView) press(press tea.KeyPressMsg) tea.Cmd {
	dx, dy := keys.Direction(press)
	switch {
	case dy != 0:
		d.cursor = 1 - d.cursor
	case dx != 0:
		d.lastMonth = dx < 0
	case key.Matches(press, keys.Tab):
		d.others = !d.others
	case key.Matches(press, keys.Share):
		return d.push(&copyView{app: d.app, title: "Your result", lines: learn.Result(d.visit.Account.Profile(), d.date())})
	case !key.Matches(press, keys.Enter):
		return d.commonKey(press)
	case model.DateOf(time.Now()) != d.date(): // the view has been open past midnight
		return d.load()
	case d.cursor == dailyPuzzleRow:
		return d.push(newPuzzleView(d.app, learn.DailyPuzzle(d.visit.Learner, d.date())))
	default:
		daily := d.visit.Daily
		date := d.date()
		return d.openGame(func(ctx context.Context) (*match.Handle, error) { return daily.Play(ctx, date) })
	}
	return nil
}
