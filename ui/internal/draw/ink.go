package draw

import (
	"strings"

	"charm.land/lipgloss/v2"
)

// Ink is a Lip Gloss style reduced to the codes that it puts around text.
// Rendering a style takes microseconds, and a frame has hundreds of styled runs.
type Ink struct{ on, off string }

func inkOf(style lipgloss.Style) Ink {
	on, off, _ := strings.Cut(style.Render("\x00"), "\x00")
	return Ink{on, off}
}

// Paint returns the text in this ink.
func (i Ink) Paint(s string) string {
	if s == "" {
		return ""
	}
	return i.on + s + i.off
}

// Repeat paints count copies of the text.
func (i Ink) Repeat(s string, count int) string { return i.Paint(strings.Repeat(s, max(count, 0))) }

// PaintAll paints each of the lines.
func (i Ink) PaintAll(lines []string) []string {
	painted := make([]string, len(lines))
	for n, line := range lines {
		painted[n] = i.Paint(line)
	}
	return painted
}

// With combines two inks, such as bold and a colour, or a colour and a background.
func (i Ink) With(other Ink) Ink {
	// Every ink ends with the same reset code, except a plain one, which has none.
	return Ink{i.on + other.on, max(i.off, other.off)}
}
