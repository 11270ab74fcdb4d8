package ui

import (
	"image"
	"strconv"

	"github.com/recess/recess/internal/gamemap"
	"github.com/recess/recess/ui/internal/draw"
)

func (m *mapView) inColour() bool { return m.theme.Colourful() && !m.symbols }

// pointsPerRow is two in colour, where half blocks make the points square.
func (m *mapView) pointsPerRow() int {
	if m.inColour() {
		return 2
	}
	return 1
}

func (m *mapView) hueOf(region int) draw.Hue {
	if region == 0 {
		return m.theme.Ground
	}
	return m.theme.Hue(region - 1)
}

func (m *mapView) body(at draw.Size) []string {
	const gutter, rowsPerLabel, columnsPerLabel = 4, 5, 10
	t := m.theme
	legend := m.legend(at)
	perRow := m.pointsPerRow()
	rows := max(at.H-len(legend)-1, 1)
	view := m.chart.Viewport(image.Pt(at.W-gutter, rows*perRow), m.cursor)
	c := draw.NewCanvas(draw.Size{W: view.Size.X, H: (view.Size.Y + perRow - 1) / perRow})
	m.paintRegions(c, view)
	for _, stop := range m.chart.Path {
		m.paintMark(c, view, stop, '●')
	}
	m.paintMark(c, view, m.cursor, '◆')

	lines := c.Lines()
	for i := range lines {
		label := ""
		if row := len(lines) - 1 - i; row%rowsPerLabel == 0 {
			label = strconv.Itoa(view.Point(image.Pt(0, row*perRow)).Y)
		}
		lines[i] = t.Muted.Paint(draw.PadLeft(label, gutter-1)) + " " + lines[i]
	}
	axis := draw.NewCanvas(c.WithHeight(1))
	for x := 0; x+3 <= c.W; x += columnsPerLabel {
		axis.Write(x, 0, strconv.Itoa(view.Point(image.Pt(x, 0)).X), t.Muted)
	}
	lines = append(lines, draw.Spaces(gutter)+axis.Lines()[0])
	return append(lines, legend...)
}

// regionAt repeats the top row above the grid, for the upper half of a last half block.
func (m *mapView) regionAt(view gamemap.Viewport, cell image.Point) int {
	cell.Y = min(cell.Y, view.Size.Y-1)
	return m.chart.At(view.Point(cell), m.step)
}

func (m *mapView) paintRegions(c *draw.Canvas, view gamemap.Viewport) {
	t := m.theme
	trail := m.trail(view)
	hueAt := func(cell image.Point) draw.Hue {
		region := m.regionAt(view, cell)
		if region == 0 && trail[cell] != 0 {
			return t.Hue(4)
		}
		return m.hueOf(region)
	}
	for y := range c.H {
		for x := range c.W {
			cell := image.Pt(x, y*m.pointsPerRow())
			if m.inColour() {
				above := cell.Add(image.Pt(0, 1))
				c.Set(x, y, '▀', hueAt(above).Bright.With(hueAt(cell).Fill))
				continue
			}
			region := m.regionAt(view, cell)
			switch {
			case region > 0:
				c.Set(x, y, m.chart.Regions[region].Symbol, m.hueOf(region).Bright)
			case trail[cell] != 0:
				c.Set(x, y, trail[cell], t.Faint)
			default:
				c.Set(x, y, '·', t.Faint)
			}
		}
	}
}

func (m *mapView) paintMark(c *draw.Canvas, view gamemap.Viewport, point image.Point, glyph rune) {
	t := m.theme
	cell := view.Cell(point)
	if !cell.In(image.Rectangle{Max: view.Size}) {
		return
	}
	region := m.regionAt(view, cell)
	ink := t.Chosen
	switch {
	case m.inColour() && region > 0:
		ink = t.OnFill.With(m.hueOf(region).Fill)
	case m.inColour():
		ink = t.Trail.Bright.With(t.Ground.Fill)
	}
	c.Set(cell.X, cell.Y/m.pointsPerRow(), glyph, ink)
}

// trail joins the path's stops that lie in a straight line.
func (m *mapView) trail(view gamemap.Viewport) map[image.Point]rune {
	trail := map[image.Point]rune{}
	for i, stop := range m.chart.Path[1:] {
		line := image.Rectangle{Min: view.Cell(stop), Max: view.Cell(m.chart.Path[i])}.Canon()
		for x := line.Min.X; line.Dy() == 0 && x < line.Max.X; x++ {
			trail[image.Pt(x, line.Min.Y)] = '─'
		}
		for y := line.Min.Y; line.Dx() == 0 && y < line.Max.Y; y++ {
			trail[image.Pt(line.Min.X, y)] = '│'
		}
	}
	return trail
}

// legend names as many regions as fit in a quarter of the height. The message
// names the one under the cursor, so a large kit's last tools are not lost.
func (m *mapView) legend(at draw.Size) []string {
	var entries []string
	for region := 1; region < len(m.chart.Regions); region++ {
		entries = append(entries, m.legendEntry(region, at.W))
	}
	entries = append(entries, m.legendEntry(0, at.W), m.theme.Chosen.Paint("●")+" your game")

	lines := entries[:1:1]
	for _, entry := range entries[1:] {
		last := len(lines) - 1
		if draw.Width(lines[last])+2+draw.Width(entry) <= at.W {
			lines[last] += "  " + entry
		} else if len(lines) < at.H/4 {
			lines = append(lines, entry)
		}
	}
	return lines
}

func (m *mapView) legendEntry(region, w int) string {
	sample := m.hueOf(region).Bright.Paint(string(m.chart.Regions[region].Symbol))
	switch {
	case m.inColour():
		sample = m.hueOf(region).Bright.Paint("██")
	case region == 0:
		sample = m.theme.Faint.Paint("·")
	}
	return sample + " " + draw.Shorten(m.chart.Regions[region].Name, w-4)
}
