package history

import (
	"cmp"
	"image"
	"strconv"

	"github.com/recess/recess/internal/catalog/gamemap"
	"github.com/recess/recess/ui/internal/draw"
)

// gutter is the room for the numbers up the left of the map.
const gutter = 4

// mapLayout is where the map's points are drawn.
type mapLayout struct {
	gamemap.Viewport
	// zoom is the size of a point in pixels. With symbols, a point is one cell.
	zoom image.Point
	// size is the map's size, in cells.
	size draw.Size
}

func (m *mapScreen) inColour(t *draw.Theme) bool { return t.Painted() && !m.symbols }

func (m *mapScreen) layOut(t *draw.Theme, room draw.Size) mapLayout {
	const largestZoom = 8
	pixels := image.Pt(max(room.W, 1), 2*max(room.H, 1))
	zoom := image.Pt(1, 2)
	switch {
	case m.inColour(t) && m.chart.Smooth:
		zoom = image.Pt(1, 1)
	case m.inColour(t):
		side := draw.Clamp(min(pixels.X/m.chart.Size.X, pixels.Y/m.chart.Size.Y), 1+room.H/28, largestZoom)
		zoom = image.Pt(side, side)
	}
	port := m.chart.Viewport(image.Pt(pixels.X/zoom.X, pixels.Y/zoom.Y), m.cursor)
	return mapLayout{port, zoom, draw.Size{W: port.Size.X * zoom.X, H: (port.Size.Y*zoom.Y + 1) / 2}}
}

// screenCell is where a cell of the viewport's grid is drawn. A map counts upwards, and the screen downwards.
func (l mapLayout) screenCell(cell image.Point) image.Point {
	return image.Pt(cell.X*l.zoom.X+l.zoom.X/2, l.size.H-1-(cell.Y*l.zoom.Y+(l.zoom.Y-1)/2)/2)
}

// pointAt is the position that is drawn in a cell of the screen.
func (l mapLayout) pointAt(at image.Point) image.Point {
	return l.Point(image.Pt(at.X/l.zoom.X, min(2*(l.size.H-1-at.Y)/l.zoom.Y, l.Size.Y-1)))
}

func (m *mapScreen) body(a draw.Area) {
	a = a.Inset(1, 0)
	a.TakeTop(a.Window().Gap())
	legend := m.legend(a.Theme)
	if a.Window().Wide() {
		drawLegendPanel(a.TakeRight(max(24, a.W/6)), legend)
		a.TakeRight(1)
		a = a.Panel().Inset(0, a.Window().Gap())
	} else {
		drawLegendRows(&a, legend)
	}
	l := m.layOut(a.Theme, draw.Size{W: a.W - gutter, H: a.H - 1})
	a = a.Centred(draw.Size{W: l.size.W + gutter, H: l.size.H + 1})
	drawAxes(a, l)
	grid := a.Part(gutter, 0, l.size.W, l.size.H)
	m.paintRegions(grid, l)
	for _, stop := range m.chart.Path {
		drawMark(grid, l, stop, m.marker(a.Theme).Of("●"))
	}
	drawMark(grid, l, m.cursor, m.marker(a.Theme).Of("◆"))
	if at, pointed := grid.Pointer(); pointed {
		grid.Clickable(draw.PointTarget(l.pointAt(at)))
	}
}

func drawAxes(a draw.Area, l mapLayout) {
	t := a.Theme
	for y := 0; y < l.Size.Y; y += max(10/l.zoom.Y, 1) {
		label := strconv.Itoa(l.Point(image.Pt(0, y)).Y)
		a.Write(gutter-1-len(label), l.screenCell(image.Pt(0, y)).Y, t.Muted.Of(label))
	}
	for x := 0; x < l.Size.X; x += max(10/l.zoom.X, 1) {
		column := gutter + l.screenCell(image.Pt(x, 0)).X
		a.Write(column, l.size.H, t.Muted.Of(draw.FirstFitting(a.W-column, strconv.Itoa(l.Point(image.Pt(x, 0)).X))))
	}
}

// marker is the ink of the game's path, on the map and in the legend. It brings
// its own background, to stand out from every region.
func (m *mapScreen) marker(t *draw.Theme) draw.Ink {
	if m.inColour(t) {
		return draw.Ink{Color: draw.RGB(0xFFFFFF, draw.Bright+draw.White), Background: draw.RGB(0x101018, draw.Black)}
	}
	return t.Accent.Bold()
}

func drawMark(a draw.Area, l mapLayout, point image.Point, mark draw.Span) {
	if cell := l.Cell(point); cell.In(image.Rectangle{Max: l.Size}) {
		at := l.screenCell(cell)
		a.Write(at.X, at.Y, mark)
	}
}

func regionColor(t *draw.Theme, region int) draw.Color {
	switch {
	case region > 0:
		return t.Hue(region - 1).Paint
	case t.Filled():
		return t.Raised
	}
	return 0
}

func (m *mapScreen) paintRegions(a draw.Area, l mapLayout) {
	t := a.Theme
	c := a.Canvas()
	trail := m.trail(l.Viewport)
	for y := range l.Size.Y {
		for x := range l.Size.X {
			cell := image.Pt(x, y)
			region := m.chart.At(l.Point(cell), m.step)
			line := trail[cell]
			if m.inColour(t) {
				color := regionColor(t, region)
				if region == 0 && line != "" {
					color = t.Faint.Color
				}
				c.Box(x*l.zoom.X, c.H-(y+1)*l.zoom.Y, l.zoom.X, l.zoom.Y, color)
			} else {
				a.Write(x, a.H-1-y, m.symbol(t, region, line))
			}
		}
	}
}

func (m *mapScreen) symbol(t *draw.Theme, region int, trail string) draw.Span {
	if region > 0 {
		return t.Hue(region - 1).Ink.Of(string(m.chart.Regions[region].Symbol))
	}
	return t.Faint.Of(cmp.Or(trail, "·"))
}

// trail joins the path's stops that lie in a straight line.
func (m *mapScreen) trail(port gamemap.Viewport) map[image.Point]string {
	trail := map[image.Point]string{}
	for i, stop := range m.chart.Path[1:] {
		line := image.Rectangle{Min: port.Cell(stop), Max: port.Cell(m.chart.Path[i])}.Canon()
		for x := line.Min.X; line.Dy() == 0 && x < line.Max.X; x++ {
			trail[image.Pt(x, line.Min.Y)] = "─"
		}
		for y := line.Min.Y; line.Dx() == 0 && y < line.Max.Y; y++ {
			trail[image.Pt(line.Min.X, y)] = "│"
		}
	}
	return trail
}
