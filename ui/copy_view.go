package ui

import (
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// copyView has some lines and nothing beside them, and lets go of the mouse, so that they can be selected.
type copyView struct {
	*app
	title string
	lines []string
}

func (c *copyView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown: // a local terminal may take it from here, and never says whether it has
		return tea.SetClipboard(strings.Join(c.lines, "\n"))
	case tea.KeyPressMsg:
		if key.Matches(msg, keys.Enter) {
			return c.back()
		}
		return c.commonKey(msg)
	}
	return nil
}

func (c *copyView) page() page {
	body := func(a draw.Area) {
		y := 1
		for _, line := range c.lines {
			y = a.Paragraph(y, a.Theme.Plain.Of(line))
		}
	}
	return page{title: c.title, body: body, message: message{text: "Select it with the mouse, and copy it."}, keys: []key.Binding{keys.Back}}
}
