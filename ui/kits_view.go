package ui

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/learn/workshop"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// kitsView lists the player's kits, and after them a row for a new one.
type kitsView struct {
	*app
	drafts model.Drafts
	// about has a few words on each draft.
	about  []string
	cursor int
}

func (k *kitsView) reload() {
	k.drafts = k.visit.Account.Profile().Drafts
	k.cursor = min(k.cursor, len(k.drafts))
	k.about = nil
	for _, draft := range k.drafts {
		k.about = append(k.about, workshop.Describe(draft))
	}
}

func (k *kitsView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		k.reload()
	case rowClicked:
		k.cursor = msg.row
	case tea.KeyPressMsg:
		return k.press(msg)
	}
	return nil
}

func (k *kitsView) press(press tea.KeyPressMsg) tea.Cmd {
	account := k.visit.Account
	onDraft := k.cursor < len(k.drafts)
	switch {
	case key.Matches(press, keys.UpDown):
		_, dy := keys.Direction(press)
		k.cursor = draw.Cycle(k.cursor, dy, len(k.drafts)+1)
		return nil
	case key.Matches(press, keys.Enter) && onDraft:
		return k.push(newWorkshopView(k.app, workshop.Open(account, k.drafts[k.cursor])))
	case key.Matches(press, keys.Enter):
		bench, err := workshop.New(account)
		if err != nil {
			k.flash = errorMessage(err)
			return nil
		}
		return k.push(newWorkshopView(k.app, bench))
	case key.Matches(press, keys.Delete) && onDraft:
		draft := k.drafts[k.cursor]
		return k.ask("Delete "+workshop.NameOf(draft)+" for good?", func() tea.Cmd {
			workshop.Delete(account, draft.ID)
			k.reload()
			return k.reportIfUnsaved()
		})
	}
	return k.commonKey(press)
}

func (k *kitsView) page() page {
	bindings := []key.Binding{keys.As(keys.Enter, "open"), keys.Back}
	if k.cursor < len(k.drafts) {
		bindings = slices.Insert(bindings, 1, keys.As(keys.UpDown, "kit"), keys.Delete)
	} else if len(k.drafts) > 0 {
		bindings = slices.Insert(bindings, 1, keys.As(keys.UpDown, "kit"))
	}
	return page{
		title:   "Workshop",
		body:    k.body,
		message: message{text: "Your kits are offered in Sandcastles' options."},
		keys:    bindings,
		about:   menu.AboutWorkshop,
	}
}

func (k *kitsView) body(a draw.Area) {
	const fewestRows = 6
	t := a.Theme
	rows := len(k.drafts) + 1
	a = k.underPicture(a, max(rows+1, fewestRows)+2, previewOf(learn.DailyGame, 0)).PaddedPanel(rows + 1)
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		if i == len(k.drafts) {
			return draw.Cells{t.Accent.Of("+ A new kit")}, draw.RowTarget(i)
		}
		return draw.Cells{t.Plain.Of(workshop.NameOf(k.drafts[i])), t.Muted.Of(k.about[i])}, draw.RowTarget(i)
	}
	columns := []draw.Column{{Title: "Kit", Width: min(a.W/2-2, 36)}, {}}
	a.Table(draw.Table{Columns: columns, Rows: rows, Cursor: k.cursor, Row: row})
}
