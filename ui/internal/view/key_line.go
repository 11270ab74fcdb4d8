package view

import (
	"hash/maphash"
	"slices"
	"strings"

	"charm.land/bubbles/v2/help"
	"charm.land/bubbles/v2/key"
	"charm.land/lipgloss/v2"

	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// keyRow is as many keys as fit a row, as Bubbles' help lays them out.
type keyRow struct {
	spans []draw.Span
	// starts has the column at which each of those keys begins.
	starts []int
}

type keyRowKind struct {
	theme      *draw.Theme
	width, gap int
	words      wordsHash
}

var keyRows = draw.Cache[keyRowKind, keyRow]{Most: 4000}

// wordsHash stands for all the text that some keys show, so that a cache can know them without a copy of it.
type wordsHash uint64

var wordsSeed = maphash.MakeSeed()

func hashOf(bindings []key.Binding) wordsHash {
	var hash maphash.Hash
	hash.SetSeed(wordsSeed)
	for _, binding := range bindings {
		maphash.WriteComparable(&hash, binding.Help())
	}
	return wordsHash(hash.Sum64())
}

// NewHelp returns Bubbles' help in a theme's colours.
func NewHelp(t *draw.Theme) help.Model {
	label := t.Accent.Bold().Style()
	does := t.Muted.Style()
	return help.Model{Styles: help.Styles{ShortKey: label, ShortDesc: does, FullKey: label.Align(lipgloss.Right), FullDesc: does.PaddingLeft(1)}}
}

func widthOf(binding key.Binding) int {
	return draw.Width(binding.Help().Key) + 1 + draw.Width(binding.Help().Desc)
}

func keyRowOf(t *draw.Theme, bindings []key.Binding, width, gap int) keyRow {
	return keyRows.Get(keyRowKind{t, width, gap, hashOf(bindings)}, func() keyRow {
		model := NewHelp(t)
		model.ShortSeparator = strings.Repeat(" ", gap)
		model.SetWidth(width)
		// Help gets a copy, so that the bindings themselves can stay on the caller's stack.
		row := keyRow{spans: t.Line(model.ShortHelpView(slices.Clone(bindings)), t.Muted)}
		for x, end := 0, draw.WidthOf(row.spans...); x < end; x += widthOf(bindings[len(row.starts)-1]) + gap {
			row.starts = append(row.starts, x)
		}
		return row
	})
}

// draw returns the column after the row. In a label that names several keys each
// key can be clicked, and a click on what they do presses the last.
func (r keyRow) draw(a draw.Area, bindings []key.Binding) int {
	for i := 0; i < len(r.starts) && a.UnderPointer(); i++ {
		entry := a.Part(r.starts[i], 0, widthOf(bindings[i]), 1)
		for _, label := range keys.LabelsIn(bindings[i].Help().Key) {
			entry.Part(label.Column, 0, entry.W, 1).Clickable(draw.KeyTarget(label.Code))
		}
	}
	return a.Write(0, 0, r.spans...)
}

// drawKeyLine shows as many keys as fit before the last one, which is always shown.
func drawKeyLine(a draw.Area, bindings []key.Binding, last key.Binding) {
	gap := 3
	if a.W < 100 {
		gap = 2
	}
	if end := keyRowOf(a.Theme, bindings, a.W-gap-widthOf(last), gap).draw(a, bindings); end > 0 {
		a.TakeLeft(end + gap)
	}
	ending := []key.Binding{last}
	keyRowOf(a.Theme, ending, a.W, gap).draw(a, ending)
}

// DrawKeyRows shows keys in up to so many rows, which it takes from the bottom of an area.
func DrawKeyRows(from *draw.Area, bindings []key.Binding, mostRows int) {
	const gap = 2
	var rows []keyRow
	for rest := bindings; len(rest) > 0 && len(rows) < mostRows; {
		row := keyRowOf(from.Theme, rest, from.W, gap)
		rows = append(rows, row)
		rest = rest[len(row.starts):]
	}
	a := from.TakeBottom(len(rows))
	for y, row := range rows {
		row.draw(a.Row(y), bindings)
		bindings = bindings[len(row.starts):]
	}
}
