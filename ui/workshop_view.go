package ui

import (
	"context"
	"unicode"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/learn/workshop"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// workshopView edits one kit in a table, like a small spreadsheet.
type workshopView struct {
	*app
	bench  *workshop.Bench
	cursor workshop.Cell
	// input has the cursor's cell while that is being typed in.
	input   textinput.Model
	editing bool

	// roll and rounds are the charts of the tool that the cursor is on.
	roll, rounds *learn.Histogram
	// balance is that of the kit balanced, which may since have been edited. Only one is worked out at a time.
	balance  *workshop.Balance
	balanced workshop.Kit
	solving  bool
}

type kitBalanced struct {
	kit     workshop.Kit
	balance workshop.Balance
	err     error
}

func newWorkshopView(a *app, bench *workshop.Bench) *workshopView {
	w := &workshopView{app: a, bench: bench, cursor: workshop.Cell{Row: 1, Column: workshop.MinColumn}}
	w.chart()
	return w
}

func (w *workshopView) update(msg tea.Msg) tea.Cmd {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case closed:
		return nil
	case kitBalanced:
		w.solving = false
		if msg.err != nil {
			w.flash = errorMessage(msg.err)
			return nil
		}
		w.balance, w.balanced = &msg.balance, msg.kit
	case pointClicked:
		w.editing = false
		w.cursor = workshop.Cell{Row: msg.point.Y, Column: msg.point.X}
	case tea.PasteMsg:
		if !w.editing {
			w.edit("")
		}
		cmd = w.typeIn(msg)
	case tea.KeyPressMsg:
		cmd = w.press(msg)
	}
	w.chart()
	return tea.Batch(cmd, w.solve())
}

func (w *workshopView) chart() { w.roll, w.rounds = w.bench.Charts(max(w.cursor.Row, 1)) }

// currentBalance is nil while the kit has a flaw or is being solved.
func (w *workshopView) currentBalance() *workshop.Balance {
	if kit, err := w.bench.Kit(); err != nil || !workshop.SameGame(kit, w.balanced) {
		return nil
	}
	return w.balance
}

// solve balances the kit in the background, in its turn among a server's searches.
func (w *workshopView) solve() tea.Cmd {
	kit, err := w.bench.Kit()
	if err != nil || w.solving || w.currentBalance() != nil {
		return nil
	}
	w.solving = true
	v := w.visit
	return w.background(w, func(ctx context.Context) tea.Msg {
		balance, err := v.Balance(ctx, kit)
		return kitBalanced{kit, balance, err}
	})
}

func (w *workshopView) press(press tea.KeyPressMsg) tea.Cmd {
	dx, dy := keys.Direction(press)
	switch {
	case key.Matches(press, keys.Tab):
		w.nextCell()
	case w.editing && key.Matches(press, keys.Enter, keys.Back):
		w.editing = false
	case w.editing && (dy == 0 || press.Text != ""):
		return w.typeIn(press)
	case dx+dy != 0:
		w.move(dx, dy)
	case key.Matches(press, keys.Enter):
		w.edit(w.bench.Value(w.cursor))
	case key.Matches(press, keys.Backspace):
		w.edit(w.bench.Value(w.cursor))
		return w.typeIn(press)
	case unicode.IsDigit(press.Code) && press.Text != "" && w.cursor.Column != workshop.NameColumn:
		w.edit("")
		return w.typeIn(press)
	default:
		return w.command(press)
	}
	return nil
}

func (w *workshopView) command(press tea.KeyPressMsg) tea.Cmd {
	v := w.visit
	kit, flaw := w.bench.Kit()
	switch {
	case key.Matches(press, keys.More):
		w.bench.Nudge(w.cursor, 1)
	case key.Matches(press, keys.Less):
		w.bench.Nudge(w.cursor, -1)
	case key.Matches(press, keys.Add):
		w.addTool()
	case key.Matches(press, keys.Delete) && w.cursor.Row > 0:
		return w.ask("Remove this tool?", w.removeTool)
	case key.Matches(press, keys.Save) && !w.ownsProcess:
		w.flash = message{"Your kits are kept for you here. Only Recess on your own computer saves files.", draw.Advice}
	case key.Matches(press, keys.Play, keys.Save) && flaw != nil:
		w.flash = errorMessage(flaw)
	case key.Matches(press, keys.Play):
		w.bench.Keep()
		return w.openGame(func(ctx context.Context) (*match.Handle, error) { return menu.PlayKit(ctx, v, kit) })
	case key.Matches(press, keys.Save):
		return w.push(newFormView(w.app, menu.SaveKitForm(w.bench, kit)))
	default:
		return w.commonKey(press)
	}
	return w.reportIfUnsaved()
}

func (w *workshopView) move(dx, dy int) {
	w.editing = false
	w.cursor.Row = draw.Clamp(w.cursor.Row+dy, 0, len(w.bench.Draft.Tools))
	w.cursor.Column = draw.Clamp(w.cursor.Column+dx, 0, workshop.Columns(w.cursor.Row)-1)
}

func (w *workshopView) nextCell() {
	w.editing = false
	w.cursor.Column = draw.Cycle(w.cursor.Column, 1, workshop.Columns(w.cursor.Row))
	if w.cursor.Column == 0 {
		w.cursor.Row = draw.Cycle(w.cursor.Row, 1, len(w.bench.Draft.Tools)+1)
	}
}

func (w *workshopView) edit(from string) {
	w.editing = true
	w.input = newInput(form.Field{Text: from, MaxLength: workshop.LongestValue})
}

// typeIn changes the draft with every key, so the figures follow and nothing waits to be confirmed.
func (w *workshopView) typeIn(msg tea.Msg) tea.Cmd {
	w.input, _ = w.input.Update(msg)
	w.bench.Set(w.cursor, w.input.Value())
	return w.reportIfUnsaved()
}

func (w *workshopView) addTool() {
	err := w.bench.AddTool()
	w.flash = errorMessage(err)
	if err == nil {
		w.cursor = workshop.Cell{Row: len(w.bench.Draft.Tools)}
		w.edit("")
	}
}

func (w *workshopView) removeTool() tea.Cmd {
	w.flash = errorMessage(w.bench.RemoveTool(w.cursor.Row))
	w.move(0, 0)
	w.chart()
	return tea.Batch(w.solve(), w.reportIfUnsaved())
}
