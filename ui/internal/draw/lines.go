package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/text"
)

// Width measures text in cells, so that colour codes, Chinese and emoji all line up.
func Width(s string) int {
	cells := 0
	inCode := false
	for _, r := range s {
		switch {
		case inCode || r == ansi.ESC:
			inCode = r != 'm'
		case text.OneColumn(r):
			cells++
		default:
			return ansi.StringWidth(s)
		}
	}
	return cells
}

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Pad adds spaces on the right, up to a width.
func Pad(s string, w int) string { return s + Spaces(w-Width(s)) }

// PadLeft adds spaces on the left, up to a width.
func PadLeft(s string, w int) string { return Spaces(w-Width(s)) + s }

// Centre adds spaces on both sides, up to a width.
func Centre(s string, w int) string { return Pad(Spaces((w-Width(s))/2)+s, w) }

// Spread puts two texts at the two ends of a line.
func Spread(left, right string, w int) string { return left + PadLeft(right, w-Width(left)) }

// Shorten cuts text with an ellipsis. It is for names, which players choose;
// our own words are written to fit.
func Shorten(s string, w int) string {
	if Width(s) <= w {
		return s
	}
	return ansi.Truncate(s, max(w, 0), "…")
}

// Fit shortens or pads text to exactly a width.
func Fit(s string, w int) string { return Pad(Shorten(s, w), w) }

// Wrap breaks text into lines of at most a width.
func Wrap(s string, w int) []string {
	if Width(s) <= w {
		return []string{s}
	}
	return strings.Split(ansi.Wrap(s, w, ""), "\n")
}

// Exactly returns h lines, dropping the last or adding empty ones.
func Exactly(lines []string, h int) []string {
	exact := make([]string, max(h, 0))
	copy(exact, lines)
	return exact
}

// Middle centres lines in a space, both across and down.
func Middle(lines []string, at Size) []string {
	placed := make([]string, max(at.H-len(lines), 0)/2, max(at.H, len(lines)))
	for _, line := range lines {
		placed = append(placed, Centre(line, at.W))
	}
	return placed
}

// Around returns the h lines around one that must stay in sight.
func Around(lines []string, focus, h int) []string {
	h = Clamp(h, 0, len(lines))
	top := firstShown(len(lines), focus, h)
	return lines[top : top+h]
}

// firstShown is the first of count lines to show, so that the focus is near the middle of h.
func firstShown(count, focus, h int) int { return Clamp(focus-h/2, 0, count-h) }

// AppendIfFits adds a group of lines only if all of them fit in h.
func AppendIfFits(lines []string, h int, more ...string) []string {
	if len(lines)+len(more) > h {
		return lines
	}
	return append(lines, more...)
}

// Log returns a heading and then as many of the last of count lines as fit in h.
func Log(heading []string, count, h int, line func(int) string) []string {
	lines := heading
	for i := max(count-(h-len(heading)), 0); i < count; i++ {
		lines = append(lines, line(i))
	}
	return lines
}
