package ui

import (
	"cmp"
	"slices"
	"strings"
)

// size is in terminal cells.
type size struct{ w, h int }

// A larger window centres a frame of this size.
var largestFrame = size{112, 36}

func (s size) tiny() bool { return s.w < 40 || s.h < 12 }

// compact windows keep only numbers and bars.
func (s size) compact() bool { return s.w < 60 || s.h < 18 }

// wide windows have room for a side panel.
func (s size) wide() bool { return s.w >= 80 && s.h >= 20 }

// frame lays the top view's page out: title, body, message and keys.
func (a *app) frame() string {
	if a.window.tiny() {
		lines := wrap("Recess needs a window of 40x12. Press q to quit.", max(a.window.w, 1))
		return strings.Join(lines[:clamp(a.window.h, 0, len(lines))], "\n")
	}
	p, above, below, room := a.layout()
	height := min(a.window.h, largestFrame.h)
	lines := slices.Concat(above, tall(p.body(room), height-len(above)-len(below)), below)
	margin := spaces((a.window.w - room.w) / 2)
	return strings.Repeat("\n", (a.window.h-height)/2) + margin + strings.Join(lines, "\n"+margin)
}

// layout draws what goes around the body, which gets the room that is left.
func (a *app) layout() (p page, above, below []string, room size) {
	t, p := a.theme, a.top().page()
	note, w := cmp.Or(a.flash, p.message), min(a.window.w, largestFrame.w)-2
	above = []string{t.header(p, w)}
	below = append(t.tones[note.tone].paintAll(wrap(note.text, w)), t.keyLine(p, w))
	if !a.window.compact() {
		rule := t.faint.repeat("─", w)
		above, below = append(above, rule), slices.Insert(below, 0, rule)
	}
	return p, above, below, size{w, max(min(a.window.h, largestFrame.h)-len(above)-len(below), 1)}
}

// header drops the status's first parts, which matter least, until it fits.
func (t *theme) header(p page, w int) string {
	room := w - width(p.title) - 2
	status := p.status
	for width(status) > room && strings.Contains(status, " · ") {
		_, status, _ = strings.Cut(status, " · ")
	}
	return spread(t.title.paint(p.title), t.muted.paint(shorten(status, room)), w)
}

// keyLine always ends with the way to the rest of the keys.
func (t *theme) keyLine(p page, w int) string {
	gap, last := " · ", key{"?", "help"}
	if w < 58 {
		gap = "  "
	}
	if p.typing {
		last = key{"esc", "back"}
	}
	cost := func(k key) int { return width(k.press) + 1 + width(k.does) }
	paint := func(k key) string { return t.accent.paint(k.press) + " " + t.muted.paint(k.does) }
	var line strings.Builder
	w -= cost(last)
	for _, k := range p.keys {
		if w -= cost(k) + width(gap); w < 0 {
			break
		}
		line.WriteString(paint(k) + t.faint.paint(gap))
	}
	return line.String() + paint(last)
}

const panelWidth = 23

// withPanel puts a side panel beside the main picture, if the window is wide.
func (a *app) withPanel(at size, main, panel func(size) []string) []string {
	if !a.window.wide() {
		return main(at)
	}
	return a.theme.split(at, panelWidth+(at.w-78)/5, main, panel)
}

func (t *theme) split(at size, rightWidth int, left, right func(size) []string) []string {
	leftWidth := at.w - rightWidth - 3
	lines, side := tall(left(size{leftWidth, at.h}), at.h), tall(right(size{rightWidth, at.h}), at.h)
	divider := " " + t.faint.paint("│") + " "
	for i := range lines {
		lines[i] = pad(lines[i], leftWidth) + divider + side[i]
	}
	return lines
}
