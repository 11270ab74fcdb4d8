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
	messageArea := area.TakeBottom(max(len(lines), a.window.MessageRows()))
	for i, line := range lines {
		messageArea.Write(1, messageArea.H-len(lines)+i, t.Tone(note.tone).Of(line))
	}
	if p.body != nil {
		p.body(area)
	}
}

// bodySize is the room that a page with no message has for its body.
func (a *app) bodySize() draw.Size {
	return draw.Size{W: min(a.window.W, largestFrame.W), H: min(a.window.H, largestFrame.H) - 2 - a.window.MessageRows()}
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
