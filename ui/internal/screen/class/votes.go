package class

import (
	"strconv"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/ui/internal/draw"
)

var (
	hotColor  = draw.RGB(0xffa07a, draw.Red+draw.Bright).As(draw.Haze)
	coldColor = draw.RGB(0x2f7fe0, draw.Blue).As(draw.Solid)
)

// drawVotes has a bar for each heap: cold votes rise from its foot, with hot ones on top. The numbers say the same without colour.
func drawVotes(a draw.Area, vote *class.Vote) {
	const labelWidth, narrowest, widest = 5, 3, 6
	figureRows := len(voteLabels(a.Theme, vote.Revealed))
	a = a.Panel()
	perBand := min((a.W-labelWidth)/narrowest, len(vote.Heaps))
	if perBand < len(vote.Heaps) {
		perBand = min(perBand, (len(vote.Heaps)+1)/2)
	}
	bands := (len(vote.Heaps) + perBand - 1) / perBand
	width := min((a.W-labelWidth)/perBand, widest)
	most := 1
	for _, heap := range vote.Heaps {
		most = max(most, heap.Hot+heap.Cold)
	}
	a = a.Centred(draw.Size{W: labelWidth + perBand*width, H: a.H})
	height := a.H / bands
	for first := 0; first < len(vote.Heaps) && height > 0; first += perBand {
		band := a.TakeTop(height)
		labels := band.TakeLeft(labelWidth)
		writeUp(labels.TakeBottom(min(figureRows, labels.H)), voteLabels(a.Theme, vote.Revealed))
		for i, heap := range vote.Heaps[first:min(first+perBand, len(vote.Heaps))] {
			column := band.TakeLeft(width)
			writeUp(column.TakeBottom(min(figureRows, column.H)), voteFigures(a.Theme, first+i+1, heap, vote.Revealed))
			drawVoteBar(column, heap, most)
		}
	}
}

// writeUp has the last of the lines at the foot of an area, and leaves out the first if they do not all fit.
func writeUp(a draw.Area, lines []draw.Span) {
	for y, line := range lines[max(len(lines)-a.H, 0):] {
		a.WriteRight(y, line)
	}
}

func voteLabels(t *draw.Theme, revealed bool) []draw.Span {
	labels := []draw.Span{t.Bad.Of("hot "), t.Water.Of("cold "), t.Muted.Of("heap ")}
	if revealed {
		return append(labels, t.Muted.Of("is "))
	}
	return labels
}

func voteFigures(t *draw.Theme, number int, heap class.HeapVotes, revealed bool) []draw.Span {
	count := func(ink draw.Ink, votes int) draw.Span {
		if votes == 0 {
			return t.Faint.Of("·")
		}
		return ink.Of(strconv.Itoa(votes))
	}
	figures := []draw.Span{count(t.Bad, heap.Hot), count(t.Water, heap.Cold), t.Bold.Of(strconv.Itoa(number))}
	switch {
	case heap.IsCold:
		figures[2].Ink = t.Water.Bold()
		return append(figures, t.Water.Bold().Of("c"))
	case revealed:
		return append(figures, t.Bad.Of("h"))
	}
	return figures
}

func drawVoteBar(a draw.Area, heap class.HeapVotes, most int) {
	c := a.Canvas()
	tallest := c.H - 1
	cold := (heap.Cold*tallest + most - 1) / most
	all := ((heap.Cold+heap.Hot)*tallest + most - 1) / most
	c.Box(1, c.H-all, c.W-1, all-cold, hotColor)
	c.Box(1, c.H-cold, c.W-1, cold, coldColor)
}
