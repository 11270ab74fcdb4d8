package ui

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// largestFrame is centred in a window that is larger still.
var largestFrame = draw.Size{W: 112, H: 36}

// layout is the top view's page with the lines that go around its body.
type layout struct {
	page         page
	above, below []string
	// room is what is left for the body.
	room draw.Size
}

// frame draws the whole window: title, body, message and keys.
func (a *app) frame() string {
	if a.window.Tiny() {
		lines := draw.Wrap("Recess needs a window of 40x12. Press q to quit.", max(a.window.W, 1))
		return strings.Join(lines[:draw.Clamp(a.window.H, 0, len(lines))], "\n")
	}
	l := a.layout()
	var body []string
	if l.page.body != nil {
		body = l.page.body(l.room)
	}
	height := min(a.window.H, largestFrame.H)
	lines := slices.Concat(l.above, draw.Exactly(body, height-len(l.above)-len(l.below)), l.below)
	top := strings.Repeat("\n", (a.window.H-height)/2)
	margin := draw.Spaces((a.window.W - l.room.W) / 2)
	lines[0] = top + margin + lines[0]
	return strings.Join(lines, "\n"+margin)
}

func (a *app) layout() layout {
	t := a.theme
	l := layout{page: a.top().page()}
	w := min(a.window.W, largestFrame.W) - 2
	note := cmp.Or(a.flash, l.page.message)
	l.above = []string{header(t, l.page, w)}
	l.below = append(t.Tone(note.tone).PaintAll(draw.Wrap(note.text, w)), keyLine(t, l.page, w))
	if !a.window.Compact() {
		rule := t.Faint.Repeat("─", w)
		l.above = append(l.above, rule)
		l.below = slices.Insert(l.below, 0, rule)
	}
	l.room = draw.Size{W: w, H: max(min(a.window.H, largestFrame.H)-len(l.above)-len(l.below), 1)}
	return l
}

// header drops the status's first parts, which matter least, until it fits.
func header(t *draw.Theme, p page, w int) string {
	room := w - draw.Width(p.title) - 2
	status := p.status
	for draw.Width(status) > room && strings.Contains(status, " · ") {
		_, status, _ = strings.Cut(status, " · ")
	}
	return draw.Spread(t.Title.Paint(p.title), t.Muted.Paint(draw.Shorten(status, room)), w)
}

// keyLine shows as many keys as fit, and always ends with the way to the rest.
func keyLine(t *draw.Theme, p page, w int) string {
	gap := " · "
	if w < 58 {
		gap = "  "
	}
	last := keys.Help
	if p.noHelp {
		last = keys.Back
	}
	describe := func(help key.Help) string { return t.Accent.Paint(help.Key) + " " + t.Muted.Paint(help.Desc) }
	width := func(help key.Help) int { return draw.Width(help.Key) + 1 + draw.Width(help.Desc) }
	entries := make([]string, 0, len(p.keys)+1)
	room := w - width(last.Help())
	for _, binding := range p.keys {
		room -= width(binding.Help()) + draw.Width(gap)
		if room < 0 {
			break
		}
		entries = append(entries, describe(binding.Help()))
	}
	return strings.Join(append(entries, describe(last.Help())), t.Faint.Paint(gap))
}
