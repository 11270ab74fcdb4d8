package ui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// These measure in cells, so colour codes, Chinese and emoji all line up.

// width counts ASCII, lines and blocks itself: they are nearly all that a frame
// holds, and splitting them into graphemes was a tenth of a busy server's time.
func width(s string) (cells int) {
	inCode := false
	for _, r := range s {
		switch {
		case inCode || r == ansi.ESC:
			inCode = r != 'm'
		case r >= ' ' && r <= '~', r >= '─' && r <= '●', r == '·':
			cells++
		default:
			return ansi.StringWidth(s)
		}
	}
	return cells
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func pad(s string, w int) string { return s + spaces(w-width(s)) }

func padLeft(s string, w int) string { return spaces(w-width(s)) + s }

func centre(s string, w int) string { return pad(spaces((w-width(s))/2)+s, w) }

func spread(left, right string, w int) string { return left + padLeft(right, w-width(left)) }

// shorten is for names, which players choose; our own words are made to fit.
func shorten(s string, w int) string { return ansi.Truncate(s, max(w, 0), "…") }

func fit(s string, w int) string { return pad(shorten(s, w), w) }

func wrap(s string, w int) []string {
	if width(s) <= w {
		return []string{s}
	}
	return strings.Split(ansi.Wrap(s, w, ""), "\n")
}

// tall returns exactly h lines.
func tall(lines []string, h int) []string {
	exact := make([]string, max(h, 0))
	copy(exact, lines)
	return exact
}

// middle centres lines in a space.
func middle(lines []string, at size) []string {
	placed := make([]string, max(at.h-len(lines), 0)/2, max(at.h, len(lines)))
	for _, line := range lines {
		placed = append(placed, centre(line, at.w))
	}
	return placed
}

// around returns the h lines around one that must stay in sight.
func around(lines []string, focus, h int) []string {
	if len(lines) <= h {
		return lines
	}
	top := clamp(focus-h/2, 0, len(lines)-max(h, 0))
	return lines[top : top+max(h, 0)]
}

// ifFits adds a group of lines only if all of them fit in h.
func ifFits(lines []string, h int, more ...string) []string {
	if len(lines)+len(more) > h {
		return lines
	}
	return append(lines, more...)
}
