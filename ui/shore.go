package ui

import (
	"math"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
)

// sandcastle is one castle as it is drawn. Heights are in feet.
type sandcastle struct {
	name          string
	hue           hue
	height        float64
	safe, turrets int
	// reach is the lowest and highest that the chosen tool could take it to.
	reach [2]int
}

// A castle's outline, a letter a column: Tower, Wall and Keep, with lower case
// for the gaps in the battlements.
const (
	grandOutline  = "TtTtTWwWKkKkKkKWwWTtTtT"
	usualOutline  = "TtTWwKkKkKkKwWTtT"
	modestOutline = "TtTWKkKkKWTtT"
	narrowOutline = "TWKkKkKWT"
)

// shore draws castles side by side under the goal line, with a strip of sand
// bearing their names as its last line.
func (t *theme) shore(at size, goal int, castles []sandcastle) []string {
	c := newCanvas(size{at.w, at.h - 1})
	top := float64(goal)
	for _, castle := range castles {
		top = max(top, castle.height)
	}
	rows := func(feet float64) float64 { return feet / top * float64(c.h-1) }
	goalRow := int(math.Round(rows(float64(goal))))

	plot := at.w / len(castles)
	outline := outlineFor(plot, c.h)
	t.scenery(c, goalRow)
	c.write(0, goalRow, strings.Repeat("┄", c.w), t.faint)
	var ground string
	for i, castle := range castles {
		t.drawCastle(c, castle, plot*i+plot/2, outline, rows)
		name := " " + shorten(castle.name, plot-4) + " "
		left := (plot - width(name) + 1) / 2
		ground += t.sand.repeat("▀", left) + t.bold.over(castle.hue.bright).paint(name) + t.sand.repeat("▀", plot-left-width(name))
	}
	c.write(0, goalRow, strconv.Itoa(goal)+" ", t.muted)
	return append(c.lines(), ground+t.sand.repeat("▀", at.w%len(castles)))
}

func outlineFor(plot, rows int) string {
	switch {
	case plot >= 34 && rows >= 14:
		return grandOutline
	case plot >= 25:
		return usualOutline
	case plot >= 18:
		return modestOutline
	}
	return narrowOutline
}

// scenery is the sea and a cloud or two.
func (t *theme) scenery(c canvas, goalRow int) {
	c.write(0, 0, strings.Repeat("~ ~~  ~ ", c.w/8+1), t.hue(4).shade)
	if goalRow < 7 || t.ascii || t.profile < colorprofile.ANSI256 {
		return
	}
	c.write(c.w-8, goalRow-2, "▂▄▆▅▃▂", t.ground.bright)
	c.write(1, goalRow-3, "▃▅▄▂", t.ground.bright)
}

func (t *theme) drawCastle(c canvas, castle sandcastle, middle int, outline string, rows func(float64) float64) {
	left, keep := middle-len(outline)/2, strings.IndexByte(outline, 'K')
	eighths := max(int(math.Round(8*rows(castle.height))), 1)
	t.drawReach(c, castle, left+keep, len(outline)-2*keep, eighths/8, rows)
	if castle.safe > 0 {
		safeRow := max(int(math.Round(rows(float64(castle.safe))))-1, 0)
		c.write(left-2, safeRow, strings.Repeat("─", len(outline)+4), t.good)
	}
	for x, part := range outline {
		tall, with := partOf(part, eighths, castle.hue)
		c.column(left+x, tall, with)
	}
	if eighths >= 16 {
		c.write(middle-1, 0, "   ", t.plain) // the gate
	}
	for y := 2; 8*(y+2) <= eighths+3; y += 2 {
		c.set(middle-1, y, '▀', castle.hue.bright)
		c.set(middle+1, y, '▀', castle.hue.bright)
	}
	t.drawTops(c, castle, left, outline, eighths)
}

// drawTops roofs one tower for each turret: left, right and then the keep,
// which until then flies a flag.
func (t *theme) drawTops(c canvas, castle sandcastle, left int, outline string, eighths int) {
	tower, _ := partOf('T', eighths, castle.hue)
	inset, middle := strings.IndexByte(outline, 'W')/2, left+len(outline)/2
	roofs := [][2]int{{left + inset, tower}, {left + len(outline) - 1 - inset, tower}, {middle, eighths}}
	for _, roof := range roofs[:castle.turrets] {
		rows := max((roof[1]+4)/8, 1)
		for x := roof[0] - min(inset, 1); x <= roof[0]+min(inset, 1); x++ {
			c.set(x, rows-1, '█', castle.hue.bright)
			c.set(x, rows, '▄', t.accent)
		}
		c.set(roof[0], rows, '█', t.accent)
	}
	if castle.turrets < len(roofs) {
		c.set(middle, (eighths+7)/8, '│', t.muted)
		c.set(middle+1, (eighths+7)/8, '▸', castle.hue.bright)
	}
}

// partOf gives a column of the outline its height and its ink.
func partOf(part rune, eighths int, colour hue) (int, ink) {
	with := colour.bright
	switch part {
	case 'T', 't':
		eighths = eighths * 3 / 4
	case 'W', 'w':
		eighths, with = eighths/2, colour.shade
	}
	if part >= 'a' {
		eighths -= min(4, eighths/3)
	}
	return max(eighths, 1), with
}

// drawReach ghosts the chosen tool's range above the keep, and labels its ends.
func (t *theme) drawReach(c canvas, castle sandcastle, left, w, from int, rows func(float64) float64) {
	if castle.reach[1] == 0 {
		return
	}
	rowOf := func(feet int) int { return clamp(int(math.Ceil(rows(float64(feet))))-1, 0, c.h-1) }
	low, high := rowOf(castle.reach[0]), rowOf(castle.reach[1])
	for y := from; y <= high; y++ {
		c.write(left, y, strings.Repeat("░", w), castle.hue.shade)
	}
	label := strconv.Itoa(castle.reach[0])
	if castle.reach[1] > castle.reach[0] {
		label += "-" + strconv.Itoa(castle.reach[1])
	}
	c.write(left+w+1, max(high, min(low+1, c.h-1)), label, t.accent)
}

// heightBar is a castle in a window too small for castles: the safe part, the
// rest, the chosen tool's reach and what is left to the goal.
func (t *theme) heightBar(castle sandcastle, goal, w int) string {
	cells := func(feet float64) int { return clamp(int(math.Ceil(feet*float64(w)/float64(goal))), 0, w) }
	safe, built := cells(float64(castle.safe)), cells(castle.height)
	reach := max(cells(float64(castle.reach[1])), built)
	safe = min(safe, built)
	return castle.hue.bright.repeat("▓", safe) + castle.hue.bright.repeat("█", built-safe) +
		castle.hue.shade.repeat("░", reach-built) + t.faint.repeat("·", w-reach)
}
