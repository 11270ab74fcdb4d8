// Package frame finds what has changed from one frame to the next. It does not
// say how a change is sent, so any kind of client can be drawn from it.
package frame

import (
	"strings"
	"sync"
)

// longestBridge is the most unchanged cells that are sent again to join two
// changes, because starting a new change costs about as much.
const longestBridge = 5

// Frame is a view's text, and the size of the window that it is for. Whatever is outside the window is cut off.
type Frame struct {
	Content       string
	Width, Height int
	// Mouse means that the view wants to hear of clicks and the wheel.
	Mouse bool
}

// Change replaces some cells of one row. Rows and columns count from 0.
type Change struct {
	Row, Column int
	Cells       []Cell
	// ClearsRest means that the row is blank after the cells.
	ClearsRest bool
}

// rows is room to work in. It is shared, so a player who is waiting holds only their last frame's text.
type rows struct{ before, after []Cell }

var spareRows = sync.Pool{New: func() any { return new(rows) }}

// Changes calls apply with each change that turns a screen that shows before into
// one that shows after, from the top down. Before is the empty text for a blank
// screen. A change's cells are valid only during the call.
func Changes(before string, after Frame, apply func(Change)) {
	work := spareRows.Get().(*rows)
	defer spareRows.Put(work)
	was := line{rest: before}
	now := line{rest: after.Content}
	for row := range after.Height {
		was = was.next()
		now = now.next()
		if was.text == now.text && was.style == now.style {
			continue
		}
		work.before = appendCells(work.before[:0], was.text, was.style, after.Width)
		work.after = appendCells(work.after[:0], now.text, now.style, after.Width)
		rowChanges(row, work.before, work.after, apply)
	}
}

// line is one row of a frame's text, with the style that the rows above left in force.
type line struct {
	text, rest string
	style      Style
}

func (l line) next() line {
	text, rest, _ := strings.Cut(l.rest, "\n")
	return line{text: text, rest: rest, style: l.style.after(l.text)}
}

func rowChanges(row int, before, after []Cell, apply func(Change)) {
	// If a terminal has drawn a character wider or narrower than we think, its
	// neighbours are not as we think either. So such a row is sent whole.
	if anyDoubtful(before) || anyDoubtful(after) {
		apply(Change{Row: row, ClearsRest: true})
		apply(Change{Row: row, Cells: after, ClearsRest: true})
		return
	}
	differs := func(column int) bool { return cellAt(before, column) != cellAt(after, column) }
	for start := 0; start < len(after); start++ {
		if !differs(start) {
			continue
		}
		end := start + 1
		for next := end; next < len(after) && next <= end+longestBridge; next++ {
			if differs(next) {
				end = next + 1
			}
		}
		apply(Change{Row: row, Column: start, Cells: after[start:end]})
		start = end
	}
	if len(before) > len(after) {
		apply(Change{Row: row, Column: len(after), ClearsRest: true})
	}
}

func anyDoubtful(row []Cell) bool {
	for _, cell := range row {
		if cell.Doubtful {
			return true
		}
	}
	return false
}

func cellAt(row []Cell, column int) Cell {
	if column < len(row) {
		return row[column]
	}
	return Blank
}
