package ui

import (
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// drawKeyLine shows as many keys as fit, and always ends with the way to the rest.
func drawKeyLine(a draw.Area, p page) {
	gap := 3
	if a.W < 100 {
		gap = 2
	}
	last := keys.Help
	switch {
	case p.onlyQuit:
		last = keys.Quit
	case p.noHelp:
		last = keys.Back
	}
	width := func(help key.Help) int { return draw.Width(help.Key) + 1 + draw.Width(help.Desc) }
	x := 0
	for _, binding := range p.keys {
		if x+width(binding.Help())+gap+width(last.Help()) > a.W {
			break
		}
		x = drawKey(a, x, binding.Help()) + gap
	}
	drawKey(a, x, last.Help())
}

// drawKey returns the column after it. In a label that names several keys each
// can be clicked, and a click on what they do presses the last.
func drawKey(a draw.Area, x int, help key.Help) int {
	t := a.Theme
	end := a.Write(x, 0, t.Accent.Bold().Of(help.Key), t.Muted.Of(" "), t.Muted.Of(help.Desc))
	if !a.UnderPointer() {
		return end
	}
	for word := range strings.SplitSeq(help.Key, " ") {
		labels := []string{word}
		if strings.ContainsAny(word, "←↑↓→") {
			labels = strings.Split(word, "")
		}
		for _, label := range labels {
			if code, ok := keys.Labelled(label); ok {
				a.Part(x, 0, end-x, 1).Clickable(draw.KeyTarget(code))
			}
			x += draw.Width(label)
		}
		x++
	}
	return end
}
