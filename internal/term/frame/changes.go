package frame

import "slices"

// longestBridge is the most unchanged cells that are sent again to join two
// changes, because starting a new change costs about as much.
const longestBridge = 5

// Change replaces some cells of one row. Rows and columns count from 0.
type Change struct {
	Row, Column int
	// Cells are part of the row Of, which has their clusters.
	Cells []Cell
	Of    *Row
	// ClearsRest means that the row is blank after the cells.
	ClearsRest bool
}

var blankRow = &Row{}

// Changes calls apply with each change that turns a screen that shows before into one that
// shows after, from the top down. Before is a frame of the same size, or nil for a blank screen.
func Changes(before, after *Frame, apply func(Change)) {
	for y, now := range after.Rows {
		was := blankRow
		if before != nil {
			was = before.Rows[y]
		}
		switch {
		case was == now:
		case was.Clusters == nil && now.Clusters == nil:
			rowChanges(y, was.Cells, now, apply)
		case !slices.Equal(was.Cells, now.Cells) || !slices.Equal(was.Clusters, now.Clusters):
			// If a terminal has drawn a character wider or narrower than we think, its
			// neighbours are not as we think either. So such a row is wiped, and sent whole.
			apply(Change{Row: y, Cells: backgrounds(now.Cells), Of: now, ClearsRest: true})
			apply(Change{Row: y, Cells: now.Cells, Of: now, ClearsRest: true})
		}
	}
}

// backgrounds returns cells without their text.
func backgrounds(cells []Cell) []Cell {
	wiped := make([]Cell, len(cells))
	for x, c := range cells {
		wiped[x] = Cell{Glyph: ' ', Style: Style{Background: c.Style.Background}}
	}
	return WithoutEndBlanks(wiped)
}

func rowChanges(y int, before []Cell, now *Row, apply func(Change)) {
	after := now.Cells
	differs := func(column int) bool {
		if column < len(before) {
			return after[column] != before[column]
		}
		return after[column] != Blank
	}
	for start := 0; start < len(after); start++ {
		if !differs(start) {
			continue
		}
		end := start + 1
		// A bridge in another style would cost more than it saves.
		for next := end; next < len(after) && next <= end+longestBridge; next++ {
			if differs(next) {
				end = next + 1
			} else if after[next].Style.Background != after[end-1].Style.Background {
				break
			}
		}
		apply(Change{Row: y, Column: start, Cells: after[start:end], Of: now})
		start = end
	}
	if len(before) > len(after) {
		apply(Change{Row: y, Column: len(after), Of: now, ClearsRest: true})
	}
}
