package learn

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/view"
)

// A calendar has a row for its month, one for the weekdays, up to six for the weeks, and one for its marks.
const calendarRows, calendarWidth = 9, 7*3 + 2

func (d *dailyScreen) Page(window draw.Size) view.Page {
	p := view.Page{Title: "Daily", About: learn.DailyRules}
	if d.now.IsZero() {
		return p
	}
	p.Status = d.now.Format("Monday 2 January")
	p.Body = d.body
	p.Actions = d.actions(window)
	midnight := learn.Midnight(d.now, d.online)
	p.About = append([]string{midnight}, p.About...)
	if !window.Compact() {
		p.Message.Text = midnight
	}
	return p
}

func (d *dailyScreen) body(a draw.Area) {
	a = a.UnderPicture(calendarRows+2, board.PreviewOf(learn.DailyGame, 0))
	if a.Window().Wide() && d.online {
		d.dayTable(a.TakeRight(max(21, a.W/4)))
		a.TakeRight(1)
	}
	switch {
	case a.Window().Wide():
		d.calendar(a.TakeRight(calendarWidth))
		a.TakeRight(1)
		d.today(a)
	case !d.others:
		d.today(a)
	case d.online:
		d.calendar(a.TakeLeft(calendarWidth))
		d.dayTable(a)
	default:
		d.calendar(a)
	}
}

func (d *dailyScreen) today(a draw.Area) {
	t := a.Theme
	profile := d.player.Profile()
	day := profile.Day(d.date())
	gameWords := learn.GameWords(day)
	if d.begun && !day.Graded() {
		gameWords = "under way"
	}
	a = a.PaddedPanel(calendarRows)
	part := func(row int, name string, done bool, words string) {
		line := a.TakeTop(1)
		mark := t.Muted.Of("○ ")
		if done {
			mark = t.Good.Of("✓ ")
		}
		end := line.Write(draw.PointerWidth, 0, mark, t.Plain.Of(name))
		line.WriteRight(0, t.Muted.Of(draw.FirstFitting(line.W-end-1, words)))
		line.Point(row == d.Cursor(), draw.RowTarget(row))
	}
	part(dailyPuzzleRow, "The puzzle", day.Puzzle != "", learn.PuzzleWords(day))
	part(dailyGameRow, "Sage's contest", day.Graded(), gameWords)
	a.TakeTop(1)
	if !day.Played() {
		a.Paragraph(0, t.Muted.Of("Both are the same for everyone, and have one scored try. Only your choices count, never your luck."))
		return
	}
	y := a.Paragraph(0, t.Muted.Of("To paste to a friend:"))
	for _, line := range learn.Result(profile, d.date()) {
		y = a.Paragraph(y, t.Bold.Of(line))
	}
}

func (d *dailyScreen) calendar(a draw.Area) {
	t := a.Theme
	profile := d.player.Profile()
	a = a.PaddedPanel(calendarRows)
	month := learn.MonthOf(d.date(), d.lastMonth)
	a.TakeTop(1).Write(0, 0, t.Bold.Of(month.Format("January 2006")))
	a.TakeTop(1).Write(0, 0, t.Muted.Of("Mo Tu We Th Fr Sa Su"))
	daysBefore := (int(month.Weekday()) + 6) % 7
	for day := month; day.Month() == month.Month(); day = day.AddDate(0, 0, 1) {
		place := daysBefore + day.Day() - 1
		mark, ink := " ", t.Muted
		result := profile.Day(model.DateOf(day))
		switch {
		case result.Puzzle == model.Solved:
			mark, ink = "✓", t.Good.Bold()
		case result.Played():
			mark, ink = "·", t.Plain
		}
		number := ink
		if model.DateOf(day) == d.date() {
			number = t.ChosenButton
		}
		a.Write(3*(place%7), place/7, number.Of(fmt.Sprintf("%2d", day.Day())), ink.Of(mark))
	}
	if a.H > 6 {
		a.Write(0, a.H-1, t.Good.Of("✓"), t.Muted.Of(" solved  "), t.Plain.Of("·"), t.Muted.Of(" played"))
	}
}

func (d *dailyScreen) dayTable(a draw.Area) {
	t := a.Theme
	a = a.PaddedPanel(calendarRows)
	if len(d.table) == 0 {
		a.Paragraph(0, t.Muted.Of("Nobody here has played today's game yet."))
		return
	}
	own := slices.IndexFunc(d.table, func(s model.DayStanding) bool { return s.Player == d.player.Profile().Identity })
	columns := []draw.Column{{Title: "Today"}, {Width: 7}}
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		s := d.table[i]
		mark := " "
		if s.Puzzle == model.Solved {
			mark = "✓"
		}
		return draw.Cells{t.Plain.Of(strconv.Itoa(i+1) + " " + s.Name), t.Bold.Of(fmt.Sprintf(" %s%4d%%", mark, s.Accuracy))}, draw.Target{}
	}
	a.Table(draw.Table{Columns: columns, Rows: len(d.table), Cursor: own, Row: row})
}
