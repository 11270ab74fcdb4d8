package draw

import (
	"strings"

	"charm.land/lipgloss/v2"
)

// Pointer marks the chosen row with an arrow, so that colour is never the only signal.
func (t *Theme) Pointer(chosen bool, label string) string {
	if chosen {
		return t.Chosen.Paint("▸ " + label)
	}
	return "  " + label
}

// Choice draws a value that left and right change.
func (t *Theme) Choice(value string, active bool) string {
	if active {
		return t.Accent.Paint("◂ ") + t.Bold.Paint(value) + t.Accent.Paint(" ▸")
	}
	return "  " + value
}

// Meter is a bar of w cells, filled in proportion.
func (t *Theme) Meter(fill Ink, part, whole, w int) string {
	filled := Clamp(part*w/max(whole, 1), min(part, 1), w)
	return fill.Repeat("█", filled) + t.Faint.Repeat("·", w-filled)
}

// Notice is a headline and a sentence, such as who won and why.
type Notice struct {
	Headline, Detail string
	Tone             Tone
}

// Banner draws a notice in a box, or as much of it as there is room for.
func (t *Theme) Banner(n Notice, at Size) []string {
	headline := n.Headline
	if n.Tone == Cheer {
		headline = "★  " + headline + "  ★"
	}
	lines := t.Bold.With(t.Tone(n.Tone)).PaintAll(Wrap(headline, at.W-8))
	lines = AppendIfFits(lines, at.H, Wrap(n.Detail, at.W-8)...)
	if len(lines)+2 > at.H {
		return Middle(lines, at)
	}
	box := lipgloss.NewStyle().
		Border(lipgloss.RoundedBorder()).
		BorderForeground(t.color(hues[0].shade)).
		Padding(0, 3).
		Align(lipgloss.Center)
	return Middle(strings.Split(box.Render(strings.Join(lines, "\n")), "\n"), at)
}

// Split draws two pictures side by side, with a line between them.
func (t *Theme) Split(at Size, rightWidth int, left, right Picture) []string {
	leftWidth := at.W - rightWidth - 3
	lines := Exactly(left(at.WithWidth(leftWidth)), at.H)
	side := Exactly(right(at.WithWidth(rightWidth)), at.H)
	divider := " " + t.Faint.Paint("│") + " "
	for i := range lines {
		lines[i] = lines[i] + Spaces(leftWidth-Width(lines[i])) + divider + side[i]
	}
	return lines
}
