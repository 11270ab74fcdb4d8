package view

import (
	"slices"
	"strconv"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/ui/internal/draw"
)

// DrawHistogram fills a panel with bars in one of the hues. Where there are more than columns, each column has the tallest of several.
func DrawHistogram(a draw.Area, h learn.Histogram, hue int) {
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
