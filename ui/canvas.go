package ui

import "strings"

// canvas is a grid to draw on, with y counted up from the bottom row. It takes
// characters one cell wide, so never a player's text.
type canvas struct {
	size
	cells []cell
}

type cell struct {
	glyph rune
	ink   ink
}

func newCanvas(at size) canvas {
	at = size{max(at.w, 0), max(at.h, 0)}
	return canvas{at, make([]cell, at.w*at.h)}
}

// set ignores whatever falls outside.
func (c canvas) set(x, y int, glyph rune, with ink) {
	if x >= 0 && x < c.w && y >= 0 && y < c.h {
		c.cells[(c.h-1-y)*c.w+x] = cell{glyph, with}
	}
}

func (c canvas) write(x, y int, s string, with ink) {
	for _, glyph := range s {
		c.set(x, y, glyph, with)
		x++
	}
}

var eighthsTall = []rune(" ▁▂▃▄▅▆▇█")

// column stacks blocks from the bottom, to a height in eighths of a row.
func (c canvas) column(x, eighths int, with ink) {
	for y := 0; 8*y < eighths; y++ {
		c.set(x, y, eighthsTall[min(eighths-8*y, 8)], with)
	}
}

func (c canvas) lines() []string {
	lines := make([]string, c.h)
	for y := range lines {
		var line strings.Builder
		var pen ink
		for _, cell := range c.cells[y*c.w : (y+1)*c.w] {
			if cell.ink != pen {
				line.WriteString(pen.off)
				line.WriteString(cell.ink.on)
				pen = cell.ink
			}
			line.WriteRune(max(cell.glyph, ' '))
		}
		lines[y] = line.String() + pen.off
	}
	return lines
}
