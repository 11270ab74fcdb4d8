package draw

import (
	"slices"

	"charm.land/lipgloss/v2"
)

// box is a Lip Gloss style's background, border and padding, as the cells of one row.
// The style is rendered once, around one character, and then stretched to fit any area.
type box struct {
	left, right []cell
	middle      cell
}

func (t *Theme) boxOf(style lipgloss.Style) box {
	var cells []cell
	for _, character := range t.characters(style.Render(" "), Ink{}) {
		cells = append(cells, cell{[]rune(character.Text)[0], character.Ink})
	}
	content := style.GetBorderLeftSize() + style.GetPaddingLeft()
	return box{left: cells[:content], middle: cells[content], right: cells[content+1:]}
}

// drawBox fills the area, and returns the part of it that is inside the border and the padding.
func (a Area) drawBox(b box) Area {
	a.fill(b.middle)
	for _, c := range b.left {
		a.TakeLeft(1).fill(c)
	}
	for _, c := range slices.Backward(b.right) {
		a.TakeRight(1).fill(c)
	}
	return a
}

// panelStyle has a background where the display has colours enough, and a column of padding at each side.
func panelStyle(background Color) lipgloss.Style {
	return Ink{Background: background}.Style().Padding(0, 1)
}

// ruledStyle sets a panel apart by a line, on a display that has no backgrounds.
func (t *Theme) ruledStyle() lipgloss.Style {
	return lipgloss.NewStyle().Border(lipgloss.NormalBorder(), false, false, false, true).BorderForeground(t.Faint.Color).PaddingLeft(1)
}

// cardStyle is a panel with a stripe down its left.
func (t *Theme) cardStyle(background, stripe Color) lipgloss.Style {
	style := panelStyle(background).BorderLeft(true)
	switch {
	case t.Filled():
		return style.BorderStyle(lipgloss.HiddenBorder()).BorderBackground(stripe)
	case stripe != 0:
		style = style.BorderForeground(stripe)
	}
	return style.BorderStyle(lipgloss.OuterHalfBlockBorder())
}

// Panel sets the area apart from its neighbours, and returns the part of it that is for text.
func (a Area) Panel() Area {
	if !a.Theme.Filled() && a.corner.X > 1 {
		return a.drawBox(a.Theme.ruledPanel)
	}
	return a.drawBox(a.Theme.panel)
}

// PaddedPanel is a panel that also has a row above and below its text, if that leaves so many.
func (a Area) PaddedPanel(rows int) Area {
	inside := a.Panel()
	if inside.H >= rows+2 {
		return inside.Inset(0, 1)
	}
	return inside
}

type cardKind struct {
	theme              *Theme
	background, stripe Color
}

var renderedCards = Cache[cardKind, box]{Most: 256}

// Card is a panel with a stripe down its left. It returns the part of the area that is for text.
func (a Area) Card(background, stripe Color) Area {
	t := a.Theme
	return a.drawBox(renderedCards.Get(cardKind{t, background, stripe}, func() box { return t.boxOf(t.cardStyle(background, stripe)) }))
}
