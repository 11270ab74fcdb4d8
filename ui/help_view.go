package ui

import (
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// helpView is the rules and all the keys of the page under it.
type helpView struct {
	*app
	topic page
	// scrolled is the number of lines above the top of the window.
	scrolled int
}

var keysEverywhere = []key.Binding{keys.Group("hjkl", "the arrows", keys.Arrows), keys.Back, keys.Quit, keys.Redraw}

func newHelpView(a *app, topic page) *helpView { return &helpView{app: a, topic: topic} }

func (h *helpView) update(msg tea.Msg) tea.Cmd {
	press, ok := msg.(tea.KeyPressMsg)
	switch {
	case !ok:
	case key.Matches(press, keys.UpDown):
		_, dy := keys.Direction(press)
		h.scroll(dy)
	case key.Matches(press, keys.PageDown, keys.Space):
		h.scroll(h.window.H / 2)
	case key.Matches(press, keys.PageUp):
		h.scroll(-h.window.H / 2)
	case key.Matches(press, keys.Help, keys.Enter):
		return h.back()
	default:
		return h.commonKey(press)
	}
	return nil
}

func (h *helpView) scroll(by int) {
	furthest := len(h.lines()) - (h.bodySize().H - h.window.Gap())
	h.scrolled = draw.Clamp(min(h.scrolled, furthest)+by, 0, furthest)
}

func (h *helpView) page() page {
	return page{title: h.topic.title, status: "help", body: h.body, keys: []key.Binding{keys.As(keys.UpDown, "scroll")}, noHelp: true}
}

func (h *helpView) body(a draw.Area) {
	lines := h.lines()
	a = h.underPicture(a, len(lines)+2, seaside).PaddedPanel(len(lines))
	a = a.Centred(draw.Size{W: h.textWidth(), H: a.H})
	lines = lines[draw.Clamp(h.scrolled, 0, len(lines)-a.H):] // the window may have grown since the last scroll
	if len(lines) > a.H {
		more := a.TakeBottom(1)
		more.Write(0, 0, a.Theme.Accent.Of(fmt.Sprintf("↓ %d more lines", len(lines)-a.H)))
		more.Clickable(draw.KeyTarget(tea.KeyPgDown))
	}
	for y, line := range lines[:min(len(lines), a.H)] {
		a.Write(0, y, line...)
	}
}

func (h *helpView) textWidth() int {
	const longestLine = 108
	return min(h.bodySize().W-4, longestLine)
}

func (h *helpView) lines() [][]draw.Span {
	const labelWidth, entryWidth = 10, 36
	t := h.theme
	var lines [][]draw.Span
	for _, paragraph := range h.topic.about {
		for _, line := range draw.Wrap(paragraph, h.textWidth()) {
			lines = append(lines, []draw.Span{t.Plain.Of(line)})
		}
		lines = append(lines, nil)
	}
	for row := range slices.Chunk(h.allKeys(), max(h.textWidth()/entryWidth, 1)) {
		var line []draw.Span
		for i, binding := range row {
			help := binding.Help()
			label := draw.PadLeft(help.Key, i*entryWidth+labelWidth-draw.WidthOf(line...))
			line = append(line, t.Accent.Bold().Of(label), t.Muted.Of("  "+help.Desc))
		}
		lines = append(lines, line)
	}
	return lines
}

// allKeys are the page's own keys, and those that work everywhere unless the page has its own word for them.
func (h *helpView) allKeys() []key.Binding {
	all := slices.Concat(h.topic.bodyKeys, h.topic.keys)
	for _, common := range keysEverywhere {
		if !slices.ContainsFunc(all, func(own key.Binding) bool { return own.Help().Key == common.Help().Key }) {
			all = append(all, common)
		}
	}
	return all
}
