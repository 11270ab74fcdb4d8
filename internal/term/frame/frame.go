// Package frame is one screenful of cells, and what has changed from one to the
// next. The screens make frames, and any kind of client can be drawn from them.
package frame

import "unicode/utf8"

// Frame is what a window shows. Neither it nor its rows change once it is made,
// so the next frame shares every row that is the same.
type Frame struct {
	Rows  []*Row
	Width int
	Wants
}

// Row is one line of a frame, without the blanks at its end.
type Row struct {
	Cells []Cell
	// Clusters are the characters that are not one rune in one column, as in some
	// names. Terminals disagree about how wide those are.
	Clusters []string
}

// Cell is one column of a row.
type Cell struct {
	// Glyph is a printable rune of one column, or [RestOfWide], or from [Cluster].
	Glyph rune
	Style Style
}

// RestOfWide is the glyph in the second column of a wide character.
const RestOfWide rune = -1

// Cluster returns the glyph for the nth of a row's clusters.
func Cluster(n int) rune { return RestOfWide - 1 - rune(n) }

// IsCluster reports whether the cell starts one of its row's clusters.
func (c Cell) IsCluster() bool { return c.Glyph < RestOfWide }

// Blank is a cell with nothing in it.
var Blank = Cell{Glyph: ' '}

// WithoutEndBlanks returns cells as a row holds them.
func WithoutEndBlanks(cells []Cell) []Cell {
	for len(cells) > 0 && cells[len(cells)-1] == Blank {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// AppendText appends the character in one of the row's cells.
func (r *Row) AppendText(out []byte, c Cell) []byte {
	switch {
	case c.IsCluster():
		return append(out, r.Clusters[Cluster(0)-c.Glyph]...)
	case c.Glyph == RestOfWide:
		return out
	}
	return utf8.AppendRune(out, c.Glyph)
}

// String writes the row as text with colour codes.
func (r *Row) String() string {
	out := make([]byte, 0, 4*len(r.Cells))
	var style Style
	for _, c := range r.Cells {
		out = style.Become(out, c)
		out = r.AppendText(out, c)
	}
	return string(style.Reset(out))
}
