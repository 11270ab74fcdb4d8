package ui

import (
	"image"
	"strconv"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/review"
)

// mapView is the picture a teacher would put on the board.
type mapView struct {
	*app
	look    review.Game
	chart   *review.Map // nil until it is worked out
	cursor  image.Point
	step    int
	symbols bool // in place of colours
	note    message
}

func newMap(a *app, look review.Game) *mapView {
	return &mapView{app: a, look: look, note: message{text: "Working out the map…"}}
}

func (m *mapView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		if m.chart == nil {
			return search(m, m.session, m.look.Map)
		}
	case answer[review.Map]:
		if m.note = complaint(msg.err); msg.err == nil {
			m.chart = &msg.value
			m.goTo(len(m.chart.Path) - 1)
		}
	case tea.KeyPressMsg:
		return m.press(msg.String())
	}
	return nil
}

func (m *mapView) press(pressed string) tea.Cmd {
	switch dx, dy, arrow := direction(pressed); {
	case m.chart != nil && arrow:
		m.cursor = image.Pt(clamp(m.cursor.X+dx, 0, m.chart.Size.X-1), clamp(m.cursor.Y-dy, 0, m.chart.Size.Y-1))
	case m.chart != nil && (pressed == "n" || pressed == "tab"):
		m.goTo(cycle(m.step, 1, len(m.chart.Path)))
	case m.chart != nil && (pressed == "p" || pressed == "shift+tab"):
		m.goTo(cycle(m.step, -1, len(m.chart.Path)))
	case pressed == "s":
		m.symbols = !m.symbols
	case pressed == "m":
		return m.back()
	default:
		return m.everywhere(pressed)
	}
	return nil
}

func (m *mapView) goTo(step int) { m.step, m.cursor = step, m.chart.Path[step] }

func (m *mapView) page() page {
	p := page{
		title: "Map", message: m.note, body: func(size) []string { return nil },
		keys: []key{{"←↑↓→", "look"}, {"n p", "your game"}, {"esc", "back"}, {"s", "symbols"}},
		about: []string{
			"Every point is a position, and the dots are where your game has been.",
			"In Subtract a Square a move goes left or down by a square number. To win, always land on a lost position.",
			"In Sandcastles each colour is the best tool at those two heights: steady ones when ahead, wild ones when behind.",
		},
	}
	if m.chart != nil {
		p.status = "→ " + shorten(m.chart.Across, 14) + "  ↑ " + shorten(m.chart.Up, 14)
		p.message.text, p.body = m.chart.Describe(m.cursor, m.step), m.body
	}
	return p
}

func (m *mapView) inColour() bool { return m.theme.colourful() && !m.symbols }

func (m *mapView) hueOf(region int) hue {
	if region == 0 {
		return m.theme.ground
	}
	return m.theme.hue(region - 1)
}

func (m *mapView) body(at size) []string {
	const gutter = 4
	t, legend := m.theme, m.legend(at)
	perRow := 1
	if m.inColour() {
		perRow = 2 // half blocks make square pixels
	}
	rows := max(at.h-len(legend)-1, 1)
	lens := m.chart.Lens(image.Pt(at.w-gutter, rows*perRow), m.cursor)
	c := newCanvas(size{lens.Size.X, (lens.Size.Y + perRow - 1) / perRow})
	m.paint(c, lens, perRow)

	lines := c.lines()
	for i := range lines {
		label := ""
		if row := len(lines) - 1 - i; row%(5/perRow*perRow+perRow/2) == 0 {
			label = strconv.Itoa(lens.Point(image.Pt(0, row*perRow)).Y)
		}
		lines[i] = t.muted.paint(padLeft(label, gutter-1)) + " " + lines[i]
	}
	axis := newCanvas(size{c.w, 1})
	for x := 0; x+3 <= c.w; x += 10 {
		axis.write(x, 0, strconv.Itoa(lens.Point(image.Pt(x, 0)).X), t.muted)
	}
	return append(append(lines, spaces(gutter)+axis.lines()[0]), legend...)
}

func (m *mapView) paint(c canvas, lens review.Lens, perRow int) {
	t, trail := m.theme, m.trail(lens)
	regionAt := func(cell image.Point) int {
		return m.chart.At(lens.Point(image.Pt(cell.X, min(cell.Y, lens.Size.Y-1))), m.step)
	}
	pixel := func(cell image.Point) hue {
		if region := regionAt(cell); region > 0 || trail[cell] == 0 {
			return m.hueOf(region)
		}
		return t.hue(4)
	}
	for y := range c.h {
		for x := range c.w {
			cell := image.Pt(x, y*perRow)
			if m.inColour() {
				c.set(x, y, '▀', pixel(cell.Add(image.Pt(0, 1))).bright.over(pixel(cell).fill))
			} else if region := regionAt(cell); region > 0 {
				c.set(x, y, m.chart.Regions[region].Symbol, m.hueOf(region).bright)
			} else {
				c.set(x, y, max(trail[cell], '·'), t.faint)
			}
		}
	}
	mark := func(p image.Point, glyph rune) {
		if cell := lens.Cell(p); cell.In(image.Rectangle{Max: lens.Size}) {
			with := t.chosen
			if m.inColour() {
				with = t.trail.bright.over(t.ground.fill)
				if region := regionAt(cell); region > 0 {
					with = t.stamp.over(m.hueOf(region).fill)
				}
			}
			c.set(cell.X, cell.Y/perRow, glyph, with)
		}
	}
	for _, stop := range m.chart.Path {
		mark(stop, '●')
	}
	mark(m.cursor, '◆')
}

// trail joins the path's stops that lie in a straight line.
func (m *mapView) trail(lens review.Lens) map[image.Point]rune {
	trail := map[image.Point]rune{}
	for i, stop := range m.chart.Path[1:] {
		line := image.Rectangle{Min: lens.Cell(stop), Max: lens.Cell(m.chart.Path[i])}.Canon()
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
func (m *mapView) legend(at size) []string {
	entries := []string{m.theme.chosen.paint("●") + " your game"}
	for i, region := range m.chart.Regions {
		sample := either(m.inColour(), "██", either(i == 0, "·", string(region.Symbol)))
		with := m.hueOf(i).bright
		if i == 0 && !m.inColour() {
			with = m.theme.faint
		}
		entries = append(entries, with.paint(sample)+" "+shorten(region.Name, at.w-4))
	}
	lines := []string{""}
	for _, entry := range append(entries[2:], entries[1], entries[0]) {
		if last := &lines[len(lines)-1]; *last == "" || width(*last)+2+width(entry) <= at.w {
			*last += either(*last == "", "", "  ") + entry
		} else if len(lines) < at.h/4 {
			lines = append(lines, entry)
		}
	}
	return lines
}
