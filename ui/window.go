package ui

import (
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// largestFrame is centred in a window that is larger still.
var largestFrame = draw.Size{W: 240, H: 70}

// drawWindow draws the whole window: title, body, message and keys.
func (a *app) drawWindow(window draw.Area) {
	t := window.Theme
	if window.Tiny() {
		lines := draw.Wrap("Recess needs a window of 40x12. Press q to quit.", window.W)
		for y, line := range lines[:min(len(lines), window.H)] {
			window.Write(0, y, t.Plain.Of(draw.Shorten(line, window.W)))
		}
		return
	}
	p := a.top().page()
	note := a.flash.or(p.message)
	switch {
	case a.pupil.state.Paused:
		p = a.pausedPage()
		note = message{}
	case a.question != nil:
		note = a.question.message()
		p.keys = []key.Binding{keys.Yes, keys.No}
		p.noHelp = true
	}
	area := window.Centred(largestFrame)
	drawHeader(area.TakeTop(1), p)
	drawKeyLine(area.TakeBottom(1).Inset(1, 0), p)
	lines := draw.Wrap(note.text, area.W-2)
	messageArea := area.TakeBottom(max(len(lines), 1+a.window.Gap()))
	for i, line := range lines {
		messageArea.Write(1, messageArea.H-len(lines)+i, t.Tone(note.tone).Of(line))
	}
	if p.body != nil {
		p.body(area)
	}
}

// bodySize is the room that a page with no message has for its body.
func (a *app) bodySize() draw.Size {
	return draw.Size{W: min(a.window.W, largestFrame.W), H: min(a.window.H, largestFrame.H) - 3 - a.window.Gap()}
}

// drawHeader drops the status's first parts, which matter least, until it fits.
func drawHeader(a draw.Area, p page) {
	a.Fill(a.Theme.Raised)
	a = a.Inset(1, 0)
	room := a.W - a.Write(0, 0, a.Theme.Title.Of(p.title)) - 2
	status := p.status
	for draw.Width(status) > room && strings.Contains(status, " · ") {
		_, status, _ = strings.Cut(status, " · ")
	}
	a.WriteRight(0, a.Theme.Plain.Of(draw.Shorten(status, room)))
}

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

// underPicture gives a picture the rows that a page has to spare, once so many
// are kept for its panels. It returns the area for those.
func (a *app) underPicture(area draw.Area, rows int, picture draw.Picture) draw.Area {
	const lowest = 7
	gap := a.window.Gap()
	if spare := area.H - rows - 3*gap; spare >= lowest && a.window.HasPictures() {
		picture(area.TakeTop(spare))
	}
	area.TakeTop(gap)
	return area.Inset(1, 0)
}
