package draw

import (
	"slices"
	"unicode/utf8"
)

// Canvas is a grid to draw on, with y counted up from the bottom row. It takes
// only characters that are one cell wide, so never give it a player's text.
type Canvas struct {
	Size
	cells []cell
	// inks are those used so far, after the plain one.
	inks []Ink
}

// cell names its ink by number, which makes a canvas a fifth of the size and spares the collector from reading it.
type cell struct {
	glyph rune
	ink   int32
}

// NewCanvas returns an empty canvas.
func NewCanvas(at Size) *Canvas {
	const usualInks = 16
	at = Size{max(at.W, 0), max(at.H, 0)}
	return &Canvas{at, make([]cell, at.W*at.H), make([]Ink, 1, usualInks)}
}

// Set draws one cell. It ignores a cell outside the canvas.
func (c *Canvas) Set(x, y int, glyph rune, ink Ink) { c.set(x, y, cell{glyph, c.number(ink)}) }

func (c *Canvas) set(x, y int, drawn cell) {
	if x >= 0 && x < c.W && y >= 0 && y < c.H {
		c.cells[(c.H-1-y)*c.W+x] = drawn
	}
}

func (c *Canvas) number(ink Ink) int32 {
	n := slices.Index(c.inks, ink)
	if n < 0 {
		n = len(c.inks)
		c.inks = append(c.inks, ink)
	}
	return int32(n)
}

// Write draws text rightwards from a cell.
func (c *Canvas) Write(x, y int, s string, ink Ink) {
	number := c.number(ink)
	for _, glyph := range s {
		c.set(x, y, cell{glyph, number})
		x++
	}
}

var blocks = []rune(" ▁▂▃▄▅▆▇█")

// Block is the character that fills so many eighths of a cell, from the bottom.
func Block(eighths int) rune { return blocks[Clamp(eighths, 0, 8)] }

// Column stacks blocks from the bottom, to a height in eighths of a row.
func (c *Canvas) Column(x, eighths int, ink Ink) {
	number := c.number(ink)
	for y := 0; 8*y < eighths; y++ {
		c.set(x, y, cell{Block(eighths - 8*y), number})
	}
}

// Lines returns the canvas as text, top row first.
func (c *Canvas) Lines() []string {
	lines := make([]string, c.H)
	line := make([]byte, 0, 1024)
	for y := range lines {
		line = line[:0]
		var current int32
		for _, cell := range c.cells[y*c.W : (y+1)*c.W] {
			if cell.ink != current {
				line = append(line, c.inks[current].off...)
				line = append(line, c.inks[cell.ink].on...)
				current = cell.ink
			}
			line = utf8.AppendRune(line, max(cell.glyph, ' '))
		}
		lines[y] = string(append(line, c.inks[current].off...))
	}
	return lines
}
