package ui

import (
	"context"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// pane is one of the things that the desk can show.
type pane string

const (
	pupilsPane     pane = "Pupils"
	votesPane      pane = "Votes"
	tournamentPane pane = "Tournament"
	marksPane      pane = "Marks"
	addressPane    pane = "Address"
)

// deskKeys has the key for each of a teacher's actions.
var deskKeys = map[menu.Word]key.Binding{
	menu.SetWork:     keys.SetTask,
	menu.Lock:        keys.Lock,
	menu.Unlock:      keys.Lock,
	menu.Pause:       keys.Pause,
	menu.Resume:      keys.Pause,
	menu.Reveal:      keys.Reveal,
	menu.Tournament:  keys.Next,
	menu.NextRound:   keys.Next,
	menu.Latecomers:  keys.Fill,
	menu.Result:      keys.Correct,
	menu.EndRounds:   keys.Resign,
	menu.AddPupil:    keys.Add,
	menu.HideNames:   keys.Incognito,
	menu.TakeBack:    keys.Undo,
	menu.WatchPupil:  keys.Enter,
	menu.PupilsGames: keys.PastGames,
	menu.NewCode:     keys.NewCode,
	menu.RenamePupil: keys.Rename,
	menu.RemovePupil: keys.Delete,
}

// deskView is a teacher's live view of their class.
type deskView struct {
	*app
	// overview is nil until the first look.
	overview *class.Overview
	watching watch
	pane     pane
	cursor   int

	addresses addressesRead
	// tasks and marks are as of when their pane was opened.
	tasks []model.TaskNumber
	marks map[model.PlayerID][]class.Mark
}

type (
	deskLooked struct {
		overview class.Overview
		err      error
	}
	addressesRead struct {
		model.Addresses
		// code is the web address as a QR code, by rows.
		code [][]bool
	}
	marksRead struct{ marks []class.Mark }
)

func (d *deskView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		// The next keys act on the class as it now stands, so they wait for this look.
		d.watching.stop()
		return tea.Batch(d.await(d, d.look(nil)), d.loadPane())
	case deskLooked:
		return d.show(msg)
	case addressesRead:
		d.addresses = msg
	case marksRead:
		d.tasks, d.marks = menu.MarkGrid(msg.marks)
	case rowClicked:
		d.cursor = msg.row
	case pointClicked:
		return d.turnTo(d.panes()[msg.point.X])
	case closed:
		d.watching.stop()
	case tea.KeyPressMsg:
		if d.overview == nil {
			return d.commonKey(msg)
		}
		return d.press(msg)
	}
	return nil
}

// look waits until there is more to see than in an earlier overview, if it is given one.
func (d *deskView) look(earlier *class.Overview) task {
	desk := d.visit.Class.Desk()
	return func(ctx context.Context) tea.Msg {
		if earlier != nil {
			earlier.Await(ctx)
		}
		overview, err := desk.Look(ctx)
		return deskLooked{overview, err}
	}
}

func (d *deskView) show(looked deskLooked) tea.Cmd {
	if looked.err != nil {
		d.flash = errorMessage(looked.err)
		return nil
	}
	was := d.overview
	d.overview = &looked.overview
	now := d.overview
	switch {
	case now.Vote != nil && !now.Vote.Revealed && (was == nil || was.Vote == nil || was.Task.Number != now.Task.Number && now.Task.Due == ""):
		d.pane = votesPane
	case now.Standings != nil && was != nil && (was.Standings == nil || was.Standings.Round != now.Standings.Round):
		d.pane = tournamentPane
	case !slices.Contains(d.panes(), d.pane), was != nil && was.Task.Number != now.Task.Number && now.Task.Due == "":
		d.pane = pupilsPane
	}
	d.cursor = draw.Clamp(d.cursor, 0, d.rows()-1)
	if d.top() != view(d) { // under another view it need not keep up
		return nil
	}
	return d.watching.start(d.app, d, d.look(d.overview))
}

func (d *deskView) panes() []pane {
	panes := []pane{pupilsPane}
	if d.overview.Vote != nil {
		panes = append(panes, votesPane)
	}
	if d.overview.Standings != nil {
		panes = append(panes, tournamentPane)
	}
	return append(panes, marksPane, addressPane)
}

func (d *deskView) rows() int {
	if d.pane == tournamentPane {
		return len(d.overview.Standings.Places)
	}
	return len(d.overview.Pupils)
}

func (d *deskView) turnTo(p pane) tea.Cmd {
	d.pane = p
	d.cursor = draw.Clamp(d.cursor, 0, d.rows()-1)
	return d.loadPane()
}

// loadPane reads what the overview does not have.
func (d *deskView) loadPane() tea.Cmd {
	v := d.visit
	switch d.pane {
	case marksPane:
		return d.background(d, func(ctx context.Context) tea.Msg {
			marks, err := v.Class.Desk().Marks(ctx)
			if err != nil {
				return failed{err}
			}
			return marksRead{marks}
		})
	case addressPane:
		return d.background(d, func(ctx context.Context) tea.Msg {
			addresses, err := v.Addresses(ctx)
			if err != nil {
				return failed{err}
			}
			return addressesRead{addresses, qrCodeOf(addresses.Web)}
		})
	case pupilsPane, votesPane, tournamentPane:
	}
	return nil
}

// chosen is the pupil under the cursor, or false in a pane that has none.
func (d *deskView) chosen() (class.Row, bool) {
	place := d.cursor
	switch {
	case d.rows() == 0, d.pane == votesPane, d.pane == addressPane:
		return class.Row{}, false
	case d.pane == tournamentPane:
		id := d.overview.Standings.Places[d.cursor].Player
		place = slices.IndexFunc(d.overview.Pupils, func(row class.Row) bool { return row.ID == id })
	}
	return d.overview.Pupils[place], true
}

func (d *deskView) actions() []menu.Action {
	actions := menu.DeskActions(d.visit, d.overview)
	if pupil, ok := d.chosen(); ok {
		return append(actions, menu.PupilActions(d.visit, d.overview, pupil)...)
	}
	return actions
}

func (d *deskView) press(press tea.KeyPressMsg) tea.Cmd {
	const pageRows = 15
	dx, dy := keys.Direction(press)
	switch {
	case key.Matches(press, keys.Tab):
		dx = 1
	case key.Matches(press, keys.PageDown):
		dy = pageRows
	case key.Matches(press, keys.PageUp):
		dy = -pageRows
	}
	panes := d.panes()
	switch {
	case dx != 0:
		return d.turnTo(panes[draw.Cycle(slices.Index(panes, d.pane), dx, len(panes))])
	case dy != 0:
		d.cursor = draw.Clamp(d.cursor+dy, 0, d.rows()-1)
		return nil
	}
	for _, action := range d.actions() {
		if key.Matches(press, deskKeys[action.Word]) {
			return d.do(action.Do)
		}
	}
	return d.commonKey(press)
}
