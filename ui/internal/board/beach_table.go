package board

import (
	"strconv"
	"strings"

	"charm.land/bubbles/v2/table"

	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/ui/internal/draw"
)

// The columns of the action table, after its numbers.
const (
	nameColumn = iota + 1
	feetColumn
	waterColumn
	noteColumn
	chanceColumn
)

func (b *beachBoard) actionTable(s Scene, a draw.Area, options []beach.Option) {
	const nameWidth, feetWidth, chanceWidth = 13, 6, 7
	t := a.Theme
	a = tablePanel(s, a, mostActions(s)+1)
	waterWidth := 6
	if a.W >= 60 {
		waterWidth = 10
	}
	columns := []table.Column{
		{Width: 2}, {Title: "Action", Width: nameWidth}, {Title: "Feet", Width: feetWidth}, {Title: "Water", Width: waterWidth}, {},
	}
	if s.Ratings != nil {
		columns = append(columns, table.Column{Title: " Chance", Width: chanceWidth})
	}

	mostFeet := 1
	for _, option := range options {
		mostFeet = max(mostFeet, option.High)
	}
	cursor := s.cursorAt(b.cursor(options))
	best := s.Ratings.Best().Move
	row := func(i int, r draw.TableRow) (draw.Cells, draw.Target) {
		option := options[i]
		move := option.Action.Move()
		cells := draw.Cells{t.Muted.Of(strconv.Itoa(i + 1)), t.Plain.Of(option.Action.String())}
		if !option.Open {
			// The reason matters most, so it runs on from the name, over the other columns.
			cells[nameColumn].Ink = t.Muted
			r.Across(feetColumn, len(columns)-1).Write(0, 0, t.Muted.Of(option.Note))
			return cells, s.target(move)
		}
		if option.High > 0 {
			cells[feetColumn] = t.Plain.Of(feetRange(option.Low, option.High))
		}
		cells[waterColumn] = t.Water.Of(waterCost(option.Water))
		writeNote(r.Across(noteColumn, noteColumn), option, mostFeet, i == cursor)
		if score, rated := s.Ratings.Of(move); rated {
			cells[chanceColumn] = chance(t, "~"+strconv.FormatFloat(100*score, 'f', 0, 64)+"%", move == best, chanceWidth)
		}
		return cells, s.target(move)
	}
	a.Table(draw.Table{Columns: columns, Rows: len(options), Cursor: cursor, Row: row})
}

// waterCost is a drop for each that is spent, or the number gained.
func waterCost(change int) string {
	if change > 0 {
		return "+" + strconv.Itoa(change)
	}
	return strings.Repeat("●", -change)
}

// writeNote gives what else an action does or, if it only builds, its range as a bar.
func writeNote(a draw.Area, option beach.Option, mostFeet int, chosen bool) {
	if option.Note == "" {
		if a.W > narrowestRangeBar {
			rangeBar(a.Part(0, 0, a.W-1, 1), option.Low, option.High, mostFeet, chosen)
		}
		return
	}
	firstPart := option.Note[:strings.IndexAny(option.Note+",", ",:")]
	a.Write(0, 0, a.Theme.Muted.Of(draw.FirstFitting(a.W, option.Note, firstPart)))
}
