package history

import "github.com/recess/recess/ui/internal/draw"

// legendEntry is a sample of how something looks on the map, and its name.
type legendEntry struct {
	sample draw.Span
	name   string
}

// legend may not all fit. The message names the region under the cursor, so a large kit's last tools are not lost.
func (m *mapScreen) legend(t *draw.Theme) []legendEntry {
	entries := []legendEntry{{m.marker(t).Of("●"), "your game"}}
	for i := range m.chart.Regions {
		region := (i + 1) % len(m.chart.Regions) // the background comes last
		sample := m.symbol(t, region, "")
		if m.inColour(t) {
			sample = draw.Ink{Background: regionColor(t, region)}.Of("  ")
		}
		entries = append(entries, legendEntry{sample, m.chart.Regions[region].Name})
	}
	return entries
}

func drawLegendPanel(a draw.Area, legend []legendEntry) {
	a = a.Panel().Inset(0, 1)
	spacing := draw.Clamp(a.H/len(legend), 1, 3)
	for i, entry := range legend[:min(len(legend), a.H)] {
		a.Write(0, spacing*i, entry.sample)
		name := a.Part(3, spacing*i, a.W, spacing)
		if name.Paragraph(0, a.Theme.Plain.Of(entry.name)) == 0 {
			name.Write(0, 0, a.Theme.Plain.Of(draw.Shorten(entry.name, name.W)))
		}
	}
}

// drawLegendRows takes up to a quarter of an area's rows, from the bottom.
func drawLegendRows(a *draw.Area, legend []legendEntry) {
	rows := [][]draw.Span{nil}
	for _, entry := range legend {
		spans := []draw.Span{entry.sample, a.Theme.Plain.Of(" " + draw.Shorten(entry.name, a.W-5) + "  ")}
		last := len(rows) - 1
		if draw.WidthOf(rows[last]...)+draw.WidthOf(spans...) <= a.W {
			rows[last] = append(rows[last], spans...)
		} else if len(rows) < a.H/4 {
			rows = append(rows, spans)
		}
	}
	below := a.TakeBottom(len(rows))
	for y, row := range rows {
		below.Write(0, y, row...)
	}
}
