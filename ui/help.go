package ui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"
)

// help is the rules and all the keys of the page under it.
type help struct {
	*app
	topic page
	top   int
}

var keysEverywhere = []key{{"hjkl", "the arrows"}, {"esc", "back"}, {"q", "quit"}}

func newHelp(a *app, topic page) *help { return &help{app: a, topic: topic} }

func (h *help) update(msg tea.Msg) tea.Cmd {
	key, ok := msg.(tea.KeyPressMsg)
	if !ok {
		return nil
	}
	if _, dy, arrow := direction(key.String()); arrow {
		h.top += dy
		return nil
	}
	switch key.String() {
	case "pgdown", "space":
		h.top += h.window.h / 2
	case "pgup":
		h.top -= h.window.h / 2
	case "?", "enter":
		return h.back()
	default:
		return h.everywhere(key.String())
	}
	return nil
}

func (h *help) page() page {
	return page{title: h.topic.title, status: "help", body: h.body, keys: []key{{"↑↓", "scroll"}}, typing: true}
}

func (h *help) body(at size) []string {
	t := h.theme
	var lines []string
	for _, paragraph := range h.topic.about {
		lines = append(append(lines, wrap(paragraph, min(at.w, 78))...), "")
	}
	keys := slices.Clone(h.topic.keys)
	for _, k := range keysEverywhere {
		if !slices.ContainsFunc(keys, func(own key) bool { return own.press == k.press }) {
			keys = append(keys, k)
		}
	}
	const keyWidth = 36
	for row := range slices.Chunk(keys, max(at.w/keyWidth, 1)) {
		line := ""
		for _, k := range row {
			line += t.accent.paint(padLeft(k.press, 11)) + "  " + pad(k.does, keyWidth-13)
		}
		lines = append(lines, line)
	}
	// Only here is the height known, so this is where scrolling stops.
	h.top = clamp(h.top, 0, len(lines)-at.h)
	if below := len(lines) - h.top - at.h; below > 0 {
		return append(lines[h.top:h.top+at.h-1], t.muted.paint(fmt.Sprintf("↓ %d more lines", below+1)))
	}
	return lines[h.top:]
}
