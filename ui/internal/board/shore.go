package board

import (
	"math"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"github.com/recess/recess/ui/internal/draw"
)

// sandcastle is one castle as it is drawn. Heights are in feet.
type sandcastle struct {
	name          string
	hue           draw.Hue
	height        float64
	safe, turrets int
	// reachLow and reachHigh are where the chosen tool could take it, or 0.
	reachLow, reachHigh int
}

func (c sandcastle) wholeFeet() string { return strconv.Itoa(int(math.Round(c.height))) }

// A castle's outline has a letter for each column: Tower, Wall or Keep. Lower
// case marks the gaps in the battlements.
const (
	grandOutline  = "TtTtTWwWKkKkKkKWwWTtTtT"
	usualOutline  = "TtTWwKkKkKkKwWTtT"
	modestOutline = "TtTWKkKkKWTtT"
	narrowOutline = "TWKkKkKWT"
)

// shore is a picture of castles in the making.
type shore struct {
	*draw.Canvas
	theme   *draw.Theme
	outline string
	// topFeet is the height that the top row stands for.
	topFeet float64
}

// drawShore draws castles side by side under the goal line. Its last line is a
// strip of sand with their names.
func drawShore(t *draw.Theme, at draw.Size, goal int, castles []sandcastle) []string {
	plot := at.W / len(castles)
	s := shore{Canvas: draw.NewCanvas(at.Shorter(1)), theme: t, topFeet: float64(goal)}
	s.outline = outlineFor(plot, s.H)
	for _, castle := range castles {
		s.topFeet = max(s.topFeet, castle.height)
	}
	goalRow := int(math.Round(s.rows(float64(goal))))

	s.drawSeaAndClouds(goalRow)
	s.Write(0, goalRow, strings.Repeat("┄", s.W), t.Faint)
	var ground string
	for i, castle := range castles {
		s.drawCastle(castle, plot*i+plot/2)
		name := " " + draw.Shorten(castle.name, plot-4) + " "
		left := (plot - draw.Width(name) + 1) / 2
		right := plot - left - draw.Width(name)
		ground += t.Sand.Repeat("▀", left) + t.Bold.With(castle.hue.Bright).Paint(name) + t.Sand.Repeat("▀", right)
	}
	s.Write(0, goalRow, strconv.Itoa(goal)+" ", t.Muted)
	return append(s.Lines(), ground+t.Sand.Repeat("▀", at.W%len(castles)))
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

// rows converts feet to rows of the picture.
func (s shore) rows(feet float64) float64 { return feet / s.topFeet * float64(s.H-1) }

func (s shore) drawSeaAndClouds(goalRow int) {
	t := s.theme
	s.Write(0, 0, strings.Repeat("~ ~~  ~ ", s.W/8+1), t.Hue(4).Shade)
	if goalRow < 7 || t.ASCII || t.Profile < colorprofile.ANSI256 {
		return
	}
	s.Write(s.W-8, goalRow-2, "▂▄▆▅▃▂", t.Ground.Bright)
	s.Write(1, goalRow-3, "▃▅▄▂", t.Ground.Bright)
}

func (s shore) drawCastle(castle sandcastle, middle int) {
	left := middle - len(s.outline)/2
	keep := strings.IndexByte(s.outline, 'K')
	eighths := max(int(math.Round(8*s.rows(castle.height))), 1)
	s.drawReach(castle, left+keep, len(s.outline)-2*keep, eighths/8)
	if castle.safe > 0 {
		safeRow := max(int(math.Round(s.rows(float64(castle.safe))))-1, 0)
		s.Write(left-2, safeRow, strings.Repeat("─", len(s.outline)+4), s.theme.Good)
	}
	for x, part := range s.outline {
		height, ink := partOf(part, eighths, castle.hue)
		s.Column(left+x, height, ink)
	}
	if eighths >= 16 {
		s.Write(middle-1, 0, "   ", s.theme.Plain) // the gate
	}
	for y := 2; 8*(y+2) <= eighths+3; y += 2 { // the windows
		s.Set(middle-1, y, '▀', castle.hue.Bright)
		s.Set(middle+1, y, '▀', castle.hue.Bright)
	}
	s.drawRoofs(castle, left, eighths)
}

// drawRoofs roofs one tower for each turret: left, right and then the keep,
// which until then flies a flag.
func (s shore) drawRoofs(castle sandcastle, left, eighths int) {
	towerEighths, _ := partOf('T', eighths, castle.hue)
	inset := strings.IndexByte(s.outline, 'W') / 2
	middle := left + len(s.outline)/2
	roofs := []struct{ x, eighths int }{
		{left + inset, towerEighths},
		{left + len(s.outline) - 1 - inset, towerEighths},
		{middle, eighths},
	}
	for _, roof := range roofs[:castle.turrets] {
		row := max((roof.eighths+4)/8, 1)
		for x := roof.x - min(inset, 1); x <= roof.x+min(inset, 1); x++ {
			s.Set(x, row-1, '█', castle.hue.Bright)
			s.Set(x, row, '▄', s.theme.Accent)
		}
		s.Set(roof.x, row, '█', s.theme.Accent)
	}
	if castle.turrets < len(roofs) {
		s.Set(middle, (eighths+7)/8, '│', s.theme.Muted)
		s.Set(middle+1, (eighths+7)/8, '▸', castle.hue.Bright)
	}
}

// partOf gives a column of the outline its height and its ink.
func partOf(part rune, eighths int, hue draw.Hue) (int, draw.Ink) {
	ink := hue.Bright
	switch part {
	case 'T', 't':
		eighths = eighths * 3 / 4
	case 'W', 'w':
		eighths /= 2
		ink = hue.Shade
	}
	if part >= 'a' {
		eighths -= min(4, eighths/3)
	}
	return max(eighths, 1), ink
}

// drawReach shades the chosen tool's range above the keep, and labels its ends.
func (s shore) drawReach(castle sandcastle, left, w, fromRow int) {
	if castle.reachHigh == 0 {
		return
	}
	rowOf := func(feet int) int { return draw.Clamp(int(math.Ceil(s.rows(float64(feet))))-1, 0, s.H-1) }
	low := rowOf(castle.reachLow)
	high := rowOf(castle.reachHigh)
	for y := fromRow; y <= high; y++ {
		s.Write(left, y, strings.Repeat("░", w), castle.hue.Shade)
	}
	label := strconv.Itoa(castle.reachLow)
	if castle.reachHigh > castle.reachLow {
		label += "-" + strconv.Itoa(castle.reachHigh)
	}
	s.Write(left+w+1, max(high, min(low+1, s.H-1)), label, s.theme.Accent)
}

// heightBar is a castle in a window too small for castles: the safe part, the
// rest, the chosen tool's reach and what is left to the goal.
func heightBar(t *draw.Theme, castle sandcastle, goal, w int) string {
	cells := func(feet float64) int { return draw.Clamp(int(math.Ceil(feet*float64(w)/float64(goal))), 0, w) }
	built := cells(castle.height)
	safe := min(cells(float64(castle.safe)), built)
	reach := max(cells(float64(castle.reachHigh)), built)
	return castle.hue.Bright.Repeat("▓", safe) +
		castle.hue.Bright.Repeat("█", built-safe) +
		castle.hue.Shade.Repeat("░", reach-built) +
		t.Faint.Repeat("·", w-reach)
}

// Seaside is the picture for whatever is no game in particular.
func Seaside(t *draw.Theme, at draw.Size) []string {
	return drawShore(t, at, 100, []sandcastle{{name: "Recess", hue: t.Hue(3), height: 58, turrets: 2}})
}
