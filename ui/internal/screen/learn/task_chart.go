package learn

import (
	"slices"
	"strconv"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/ui/internal/draw"
)

// drawChart takes up to so many rows from the top of an area, two for each band of heaps.
// If not all fit, it shows those up to the chart's focus.
func drawChart(from *draw.Area, chart learn.Chart, mostRows int) {
	const cellWidth, longestBand = 3, 25
	perBand := min((from.W-3)/cellWidth, longestBand)
	cells := chart.Cells
	bands := min((len(cells)+perBand-1)/perBand, mostRows/2)
	if bands <= 0 {
		return
	}
	first := draw.Clamp(chart.Focus-cells[0].Heap+1-bands*perBand, 0, len(cells)-bands*perBand)
	cells = cells[first:min(first+bands*perBand, len(cells))]

	a := from.TakeTop(2*bands).Inset(1, 0)
	t := a.Theme
	a.Fill(t.Raised)
	a = a.Centred(draw.Size{W: perBand * cellWidth, H: a.H})
	for i, cell := range cells {
		place := a.Part(i%perBand*cellWidth, 2*(i/perBand), cellWidth, 2)
		number, mark := t.Muted, t.Bold
		switch {
		case cell.Cold:
			number, mark = t.Water.Bold(), t.Water.Bold()
		case chart.Kind == learn.HotAndCold:
			mark = t.Bad
		}
		place.WriteRight(0, number.Of(strconv.Itoa(cell.Heap)))
		switch {
		case cell.Mark != "" && cell.Reached:
			place.WriteRight(1, t.Accent.Of("▸"), mark.Of(cell.Mark))
			place.Part(1, 0, cellWidth, 2).Highlight()
		case cell.Mark != "":
			place.WriteRight(1, mark.Of(cell.Mark))
		case cell.Heap == chart.Focus && slices.ContainsFunc(chart.Cells, func(c learn.ChartCell) bool { return c.Reached }):
			place.WriteRight(1, t.ChosenButton.Of("?"))
		}
	}
}

// drawHistogram fills a panel with bars in one of the hues. Where there are more than columns, each column has the tallest of several.
func drawHistogram(a draw.Area, h learn.Histogram, hue int) {
	const widestBar = 6
	t := a.Theme
	a = a.PaddedPanel(12)
	if a.H == 0 {
		return
	}
	heading := a.TakeTop(1)
	caption := draw.FirstFitting(a.W-draw.Width(h.Title)-2, h.Caption)
	heading.Write(0, 0, t.Bold.Of(draw.Shorten(h.Title, a.W)))
	heading.WriteRight(0, t.Accent.Of(caption))
	if a.H < 2 {
		return
	}
	axis := a.TakeBottom(1)
	each := (len(h.Bars) + a.W - 1) / a.W
	columns := (len(h.Bars) + each - 1) / each
	width := min(a.W/columns, widestBar)
	tallest := slices.Max(h.Bars)
	c := a.Canvas()
	c.Box(0, 0, columns*width, c.H, t.Raised)
	labelsFrom := 0
	for i := range columns {
		bar := slices.Max(h.Bars[i*each : min((i+1)*each, len(h.Bars))])
		color := t.Hue(hue).Paint.Lighter(18 * (i % 2))
		if bar > 0 {
			height := max(int(bar/tallest*float64(c.H-1)+0.5), 1)
			c.Box(i*width, c.H-height, width-min(width/3, 1), height, color)
		}
		number := h.First + i*each
		label := strconv.Itoa(number)
		isRound := i == 0 || width > len(label) || each > 1 || number%5 == 0
		if isRound && i*width >= labelsFrom && i*width+len(label) <= axis.W {
			labelsFrom = axis.Write(i*width, 0, t.Muted.Of(label)) + min(each, 4)
		}
	}
}
