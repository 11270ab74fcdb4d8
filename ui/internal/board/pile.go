package board

import (
	"fmt"
	"strings"

	"github.com/recess/recess/ui/internal/draw"
)

// pile shows a move in marbles: those that stay in a heap, and beside them
// those taken, laid out to show why their number is a square.
func pile(t *draw.Theme, marbles, side int, hue draw.Hue, at draw.Size) []string {
	const indent = 2
	c := draw.NewCanvas(at.WithHeight(min(at.H, max(squareRoot(marbles)+1, 7))))
	staying := marbles - side*side
	caption := fmt.Sprintf("%d × %d", side, side)
	squareAt := min(at.W-max(2*side, draw.Width(caption)), 34)

	base := pileBase(staying, c.H-1)
	if side < c.H && indent+2*base < squareAt-1 {
		left := staying
		for y := 1; left > 0; y++ {
			row := min(left, base+1-y)
			c.Write(indent+base-row, y, strings.Repeat("● ", row), hue.Shade)
			left -= row
		}
		c.Write(indent, 0, fmt.Sprint(staying, " left"), t.Muted)
	} else {
		squareAt = indent // there is no room for both
	}
	switch {
	case side < c.H && squareAt+2*side <= at.W:
		for y := range side {
			c.Write(squareAt, y+1, strings.Repeat("● ", side), hue.Bright)
		}
	case side < 2*(c.H-1): // too many to draw one by one, so each is half a cell
		for x := range side {
			for y := 0; 2*y < side; y++ {
				c.Set(squareAt+x, y+1, draw.Block(4*(side-2*y)), hue.Bright)
			}
		}
	default:
		return []string{draw.Spaces(indent) + t.Accent.Paint(caption)}
	}
	c.Write(squareAt, 0, caption, t.Accent)
	return c.Lines()
}

// pileBase is the narrowest bottom row on which that many marbles can be piled
// in so many rows, each one shorter than the row below.
func pileBase(marbles, rows int) int {
	base := 0
	for held := 0; held < marbles && rows > 0; {
		base++
		held += min(base, rows)
	}
	return base
}
