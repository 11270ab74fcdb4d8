package history

import (
	"fmt"

	"github.com/recess/recess/ui/internal/draw"
)

func (r *replayScreen) panel(a draw.Area) {
	t := a.Theme
	a = a.PaddedPanel(14)
	heading := a.TakeTop(1)
	heading.Write(0, 0, t.Muted.Of(draw.Shorten("Chance for "+r.past.Cast.Object(r.past.Seat), a.W-5)))
	heading.WriteRight(0, t.Bold.Of(fmt.Sprintf("%.0f%%", 100*r.report.Outlook[r.step])))
	r.chart(a.TakeTop(draw.Clamp(a.H/3, 2, 10)))
	r.axis(a.TakeTop(1))
	y := 0
	for _, sentence := range r.report.Summary() {
		y = a.Paragraph(y, t.Plain.Of(sentence)) + min(a.H/12, 1)
	}
}

// stepColumn is the part of a chart that stands for one step. A click there goes to it.
func (r *replayScreen) stepColumn(a draw.Area, step int) draw.Area {
	steps := len(r.report.Outlook)
	left := step * a.W / steps
	column := a.Part(left, 0, max((step+1)*a.W/steps-left, 1), a.H)
	column.Clickable(draw.RowTarget(step))
	return column
}

func (r *replayScreen) outlookHue(t *draw.Theme, step int) draw.Hue {
	if r.report.Outlook[step] < 1/float64(r.past.Setup.Seats()) {
		return t.Hue(1)
	}
	return t.Hue(2)
}

// chart draws the outlook as columns.
func (r *replayScreen) chart(a draw.Area) {
	for step, score := range r.report.Outlook {
		column := r.stepColumn(a, step)
		column.Fill(a.Theme.Raised)
		color := r.outlookHue(a.Theme, step).Paint
		if step == r.step {
			color = color.Lighter(45)
		}
		c := column.Canvas()
		height := max(int(score*float64(c.H)+0.5), 1)
		c.Box(0, c.H-height, c.W, height, color)
	}
}

// axis has a mark under this step and a cross under the worst. It is thick where the seat was winning.
func (r *replayScreen) axis(a draw.Area) {
	t := a.Theme
	for step := range r.report.Outlook {
		column := r.stepColumn(a, step)
		line := "─"
		if r.outlookHue(t, step) == t.Hue(2) {
			line = "━"
		}
		column.Write(0, 0, r.outlookHue(t, step).Ink.Times(line, column.W))
	}
	if r.hasSlip() {
		r.stepColumn(a, r.report.TurningPoint()).WriteCentred(0, t.Bad.Bold().Of("✗"))
	}
	r.stepColumn(a, r.step).WriteCentred(0, t.Accent.Bold().Of("▲"))
}
