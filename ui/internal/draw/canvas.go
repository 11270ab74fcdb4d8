package draw

import "strings"

// Canvas is a grid to draw on, with y counted up from the bottom row. It takes
// only characters that are one cell wide, so never give it a player's text.
type Canvas struct {
	Size
	cells []cell
}

type cell struct {
	glyph rune
	ink   Ink
}

// NewCanvas returns an empty canvas.
func NewCanvas(at Size) Canvas {
	at = Size{max(at.W, 0), max(at.H, 0)}
	return Canvas{at, make([]cell, at.W*at.H)}
}

// Set draws one cell. It ignores a cell outside the canvas.
func (c Canvas) Set(x, y int, glyph rune, ink Ink) {
	if x >= 0 && x < c.W && y >= 0 && y < c.H {
		c.cells[(c.H-1-y)*c.W+x] = cell{glyph, ink}
	}
}

// Write draws text rightwards from a cell.
func (c Canvas) Write(x, y int, s string, ink Ink) {
	for _, glyph := range s {
		c.Set(x, y, glyph, ink)
		x++
	}
}

var blocks = []rune(" ▁▂▃▄▅▆▇█")

// Block is the character that fills so many eighths of a cell, from the bottom.
func Block(eighths int) rune { return blocks[Clamp(eighths, 0, 8)] }

// Column stacks blocks from the bottom, to a height in eighths of a row.
func (c Canvas) Column(x, eighths int, ink Ink) {
	for y := 0; 8*y < eighths; y++ {
		c.Set(x, y, Block(eighths-8*y), ink)
	}
}

// Lines returns the canvas as text, top row first.
func (c Canvas) Lines() []string {
	lines := make([]string, c.H)
	for y := range lines {
		var line strings.Builder
		var current Ink
		for _, cell := range c.cells[y*c.W : (y+1)*c.W] {
			if cell.ink != current {
				line.WriteString(current.off)
				line.WriteString(cell.ink.on)
				current = cell.ink
			}
			line.WriteRune(max(cell.glyph, ' '))
		}
		lines[y] = line.String() + current.off
	}
	return lines
}
