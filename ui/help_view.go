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
	room := h.layout().room
	furthest := len(h.lines(room.W)) - room.H
	h.scrolled = draw.Clamp(min(h.scrolled, furthest)+by, 0, furthest)
}

func (h *helpView) page() page {
	return page{title: h.topic.title, status: "help", body: h.body, keys: []key.Binding{keys.As(keys.UpDown, "scroll")}, noHelp: true}
}

func (h *helpView) body(at draw.Size) []string {
	lines := h.lines(at.W)
	lines = lines[draw.Clamp(h.scrolled, 0, len(lines)-at.H):] // the window may have grown since the last scroll
	if len(lines) <= at.H {
		return lines
	}
	more := fmt.Sprintf("↓ %d more lines", len(lines)-at.H+1)
	return append(lines[:at.H-1], h.theme.Muted.Paint(more))
}

func (h *helpView) lines(w int) []string {
	const labelWidth, entryWidth = 11, 36
	var lines []string
	for _, paragraph := range h.topic.about {
		lines = append(lines, draw.Wrap(paragraph, min(w, 78))...)
		lines = append(lines, "")
	}
	for row := range slices.Chunk(h.allKeys(), max(w/entryWidth, 1)) {
		line := ""
		for _, binding := range row {
			help := binding.Help()
			line += h.theme.Accent.Paint(draw.PadLeft(help.Key, labelWidth)) + "  " + draw.Pad(help.Desc, entryWidth-labelWidth-2)
		}
		lines = append(lines, line)
	}
	return lines
}

// allKeys are the page's own keys, and those that work everywhere unless the page has its own word for them.
func (h *helpView) allKeys() []key.Binding {
	all := slices.Clone(h.topic.keys)
	for _, common := range keysEverywhere {
		if !slices.ContainsFunc(all, func(own key.Binding) bool { return own.Help().Key == common.Help().Key }) {
			all = append(all, common)
		}
	}
	return all
}
