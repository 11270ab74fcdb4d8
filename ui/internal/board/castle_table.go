package board

import (
	"errors"
	"strconv"

	"charm.land/bubbles/v2/table"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/draw"
)

// ErrListIsThere answers a 0, which lists the choices in plain mode.
var ErrListIsThere = errors.New("↑ The list is in the table above: type a row's number, or use the arrows")

func asksForList(typed string) bool {
	n, isNumber := text.Whole(typed)
	return isNumber && n == 0
}

// toolWidths are the widths of the tool table's columns. One that is left out has none.
type toolWidths struct {
	number, name, adds, average, chance int
	mostFeet                            int
}

const narrowestRangeBar = 8

func measureTools(s Scene) toolWidths {
	tools := kitOf(s).Tools
	widths := toolWidths{number: len(strconv.Itoa(len(tools))) + 1, name: len("Tool  "), average: len("Average  ")}
	for _, tool := range tools {
		widths.name = max(widths.name, draw.Width(tool.Name)+2)
		widths.mostFeet = max(widths.mostFeet, tool.Max)
	}
	widths.adds = 2*len(strconv.Itoa(widths.mostFeet)) + len(" to  ")
	if s.Ratings != nil {
		widths.chance = len(" >99.9%✓")
	}
	return widths
}

func (w toolWidths) total() int {
	return draw.PointerWidth + w.number + w.name + w.adds + w.average + w.chance
}

// toolTableWidth is the least width of a panel that shows the names whole, and the ranges as bars.
func toolTableWidth(s Scene) int {
	widths := measureTools(s)
	widths.average = 0
	return widths.total() + narrowestRangeBar + 2
}

func (b *castleBoard) toolTable(s Scene, a draw.Area) {
	t := a.Theme
	tools := kitOf(s).Tools
	a = tablePanel(s, a, len(tools)+1)
	widths := measureTools(s)
	if a.W-widths.total() < narrowestRangeBar {
		widths.average = 0
	}
	widths.name -= max(widths.total()-a.W, 0)
	hasBars := a.W-widths.total() >= narrowestRangeBar

	columns := []table.Column{{Width: widths.number}, {Title: "Tool", Width: widths.name}, {Title: "Adds", Width: widths.adds}}
	if widths.average > 0 {
		columns = append(columns, table.Column{Title: "Average", Width: widths.average})
	}
	barColumn := len(columns)
	columns = append(columns, table.Column{})
	if hasBars {
		columns[barColumn].Title = "Range"
	}
	if widths.chance > 0 {
		columns = append(columns, table.Column{Title: " Chance", Width: widths.chance})
	}

	best := s.Ratings.Best().Score
	row := func(i int, r draw.TableRow) (draw.Cells, draw.Target) {
		tool := tools[i]
		cells := draw.Cells{
			t.Muted.Of(draw.PadLeft(strconv.Itoa(i+1), widths.number-1)),
			t.Plain.Of(draw.Shorten(tool.Name, widths.name-1)),
			t.Plain.Of(strconv.Itoa(tool.Min) + " to " + strconv.Itoa(tool.Max)),
		}
		if widths.average > 0 {
			cells[3] = t.Muted.Of(draw.PadLeft(strconv.FormatFloat(tool.Average(), 'f', 1, 64), 6))
		}
		if hasBars {
			bar := r.Across(barColumn, barColumn)
			rangeBar(bar.Part(0, 0, bar.W-1, 1), tool.Min, tool.Max, widths.mostFeet, i == s.cursorAt(b.cursor))
		}
		if score, rated := s.Ratings.Of(game.Move(tool.Name)); rated {
			cells[barColumn+1] = chance(t, text.Percent(score), score >= best-game.Tolerance, widths.chance)
		}
		return cells, s.target(game.Move(tool.Name))
	}
	a.Table(draw.Table{Columns: columns, Rows: len(tools), Cursor: s.cursorAt(b.cursor), Row: row})
}

// tablePanel clears a panel for a table of so many rows. A compact window has no room for its margins.
func tablePanel(s Scene, a draw.Area, rows int) draw.Area {
	if s.Window.Compact() {
		a.Fill(a.Theme.Panel)
		return a
	}
	return a.PaddedPanel(rows)
}
