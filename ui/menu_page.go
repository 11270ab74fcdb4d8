package ui

import (
	"slices"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// logo is two rows of six letters.
var logo = [2][]string{
	{"█▀█", "█▀▀", "█▀▀", "█▀▀", "█▀▀", "█▀▀"},
	{"█▀▄", "██▄", "█▄▄", "██▄", "▄▄█", "▄▄█"},
}

func (m *menuView) page() page {
	p := page{title: "Recess", status: m.settings().Name}
	if m.items == nil {
		return p
	}
	item := m.items[m.cursor]
	p.body = m.body
	p.message = m.message(item)
	p.keys = []key.Binding{keys.UpDown, keys.Enter, keys.Quit}
	p.about = []string{item.About}
	if item.Versus {
		p.keys = []key.Binding{keys.UpDown, keys.As(keys.Enter, "play"), keys.As(keys.LeftRight, "opponent"), keys.Options, keys.Quit}
		p.about = catalog.Find(item.Game).Rules
	}
	return p
}

func (m *menuView) message(item menu.Item) message {
	unsaved := m.visit.Unsaved()
	guest := menu.GuestNotice(m.visit)
	switch {
	case unsaved != nil:
		return errorMessage(menu.UnsavedNotice(unsaved))
	case guest != "":
		return message{guest, draw.Advice}
	case !m.window.Wide() && !m.window.Compact(): // there is no preview to say it
		return message{text: item.About}
	}
	return message{}
}

func (m *menuView) body(at draw.Size) []string {
	t := m.theme
	if m.window.Wide() {
		listWidth := max(38, at.W*2/5)
		return t.Split(at, at.W-listWidth-3, m.list, m.preview)
	}
	lines := draw.Exactly(m.list(at.Shorter(1)), at.H-1)
	if m.items[m.cursor].Versus {
		lines = append(lines, t.Muted.Paint("  Opponent ")+t.Choice(menu.OpponentField(m.visit).Value(), true))
	}
	return lines
}

func (m *menuView) list(at draw.Size) []string {
	t := m.theme
	roomForGaps := at.H >= len(m.items)+3
	var lines []string
	focus := 0
	for i, item := range m.items {
		if item.StartsGroup && i > 0 && roomForGaps {
			lines = append(lines, "")
		}
		if i == m.cursor {
			focus = len(lines)
		}
		label := draw.Pad(t.Pointer(i == m.cursor, item.Label), 20)
		lines = append(lines, label+t.Muted.Paint(draw.Shorten(item.Detail, at.W-21)))
	}
	if spare := at.H - len(lines); spare >= 3 && !t.ASCII {
		return slices.Concat(make([]string, min(spare-3, at.H/12)), drawLogo(t), []string{""}, lines)
	}
	visible := draw.Around(lines, focus, at.H)
	last := len(visible) - 1
	if last >= 0 && visible[last] != lines[len(lines)-1] {
		visible[last] = draw.Spread(visible[last], t.Faint.Paint("↓"), at.W)
	}
	return visible
}

func drawLogo(t *draw.Theme) []string {
	lines := make([]string, len(logo))
	for y, letters := range logo {
		lines[y] = "  "
		for x, letter := range letters {
			lines[y] += t.Hue(x).Bright.Paint(letter) + " "
		}
	}
	return lines
}

func (m *menuView) preview(at draw.Size) []string {
	const rowsOfWords = 7
	t := m.theme
	item := m.items[m.cursor]
	words := draw.Wrap(item.About, at.W)
	if item.Versus {
		opponent := menu.OpponentField(m.visit)
		words = draw.Exactly(words, max(len(words), 3)) // so that the opponent stays in one place
		words = append(words, "", t.Muted.Paint("Opponent  ")+t.Choice(opponent.Value(), true))
		words = append(words, t.Muted.PaintAll(draw.Wrap(opponent.About, at.W))...)
	}
	drawPicture := board.Seaside
	if item.Game != "" {
		drawPicture = board.New(item.Game).Preview
	}
	size := at.WithHeight(min(at.H-rowsOfWords-3, 16))
	picture := draw.Exactly(drawPicture(t, size), size.H)
	return slices.Concat([]string{"", t.Bold.Paint(item.Label)}, picture, []string{""}, words)
}
