package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/text"
)

// Width measures text in columns, so that Chinese and emoji line up too.
func Width(s string) int {
	columns := 0
	for _, r := range s {
		if !text.OneColumn(r) {
			return ansi.StringWidth(s)
		}
		columns++
	}
	return columns
}

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// PadLeft adds spaces on the left, up to a width.
func PadLeft(s string, w int) string { return Spaces(w-Width(s)) + s }

// Shorten cuts text with an ellipsis. It is for names, which players choose;
// our own words are written to fit.
func Shorten(s string, w int) string {
	if Width(s) <= w {
		return s
	}
	return ansi.Truncate(s, max(w, 0), "…")
}

// FirstFitting returns the first wording that fits a width, or nothing.
func FirstFitting(w int, wordings ...string) string {
	for _, wording := range wordings {
		if Width(wording) <= w {
			return wording
		}
	}
	return ""
}

// Wrap breaks text into lines of at most a width, at spaces where it can. No text is no lines.
func Wrap(s string, w int) []string {
	if s == "" {
		return nil
	}
	var lines []string
	for w = max(w, 2); Width(s) > w; {
		end := lineEnd(s, w)
		lines = append(lines, s[:end])
		s = strings.TrimLeft(s[end:], " ")
	}
	return append(lines, s)
}

// lineEnd is the length of as many words as fit a width, or else of as much of the first as does.
func lineEnd(s string, w int) int {
	end := 0
	for word := range strings.SplitAfterSeq(s, " ") {
		w -= Width(word)
		if w < 0 && (w < -1 || !strings.HasSuffix(word, " ")) {
			if end == 0 {
				return max(len(ansi.Truncate(word, w+Width(word), "")), 1)
			}
			break
		}
		end += len(word)
	}
	return len(strings.TrimRight(s[:end], " "))
}

// FirstShown is the first row to show of a list that has room for h. The list turns by
// pages, so that choosing a row never moves that row from under a finger.
func FirstShown(focus, h int) int { return max(focus, 0) / max(h, 1) * h }
