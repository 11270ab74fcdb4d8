package ui

import (
	"fmt"
	"strings"
)

// pile shows a move in marbles: those that stay in a heap, and beside them
// those taken, laid out to show why their number is a square.
func (t *theme) pile(marbles, side int, colour hue, at size) []string {
	const indent = 2
	c := newCanvas(size{at.w, min(at.h, max(squareRoot(marbles)+1, 7))})
	staying, caption := marbles-side*side, fmt.Sprintf("%d × %d", side, side)
	squareAt := min(at.w-max(2*side, width(caption)), 34)

	if base := pileBase(staying, c.h-1); side < c.h && indent+2*base < squareAt-1 {
		for y, left := 1, staying; left > 0; y++ {
			row := min(left, base+1-y)
			c.write(indent+base-row, y, strings.Repeat("● ", row), colour.shade)
			left -= row
		}
		c.write(indent, 0, fmt.Sprint(staying, " left"), t.muted)
	} else {
		squareAt = indent // no room for both
	}
	switch {
	case side < c.h && squareAt+2*side <= at.w:
		for y := range side {
			c.write(squareAt, y+1, strings.Repeat("● ", side), colour.bright)
		}
	case side < 2*(c.h-1): // too many to draw one by one
		for x := range side {
			for y := 0; 2*y < side; y++ {
				c.set(squareAt+x, y+1, eighthsTall[4*min(side-2*y, 2)], colour.bright)
			}
		}
	default:
		return []string{spaces(indent) + t.accent.paint(caption)}
	}
	c.write(squareAt, 0, caption, t.accent)
	return c.lines()
}

// pileBase is the narrowest bottom row on which that many marbles can be piled
// in so many rows, each one shorter than the row below.
func pileBase(marbles, rows int) (base int) {
	for held := 0; held < marbles && rows > 0; {
		base++
		held += min(base, rows)
	}
	return base
}
