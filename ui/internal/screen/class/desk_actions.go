package class

import (
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
	"github.com/recess/recess/ui/internal/view"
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

// chosen returns the pupil under the cursor, or false in a pane that has none.
func (d *deskScreen) chosen() (class.Row, bool) {
	if d.rows() == 0 || d.pane == votesPane || d.pane == addressPane {
		return class.Row{}, false
	}
	place := d.Cursor()
	if d.pane == tournamentPane {
		id := d.overview.Standings.Places[place].Player
		place = slices.IndexFunc(d.overview.Pupils, func(row class.Row) bool { return row.ID == id })
	}
	if place < 0 {
		return class.Row{}, false
	}
	return d.overview.Pupils[place], true
}

func (d *deskScreen) actions() []view.Action {
	offered := d.menus.DeskActions(d.overview)
	if pupil, exists := d.chosen(); exists {
		offered = append(offered, d.menus.PupilActions(d.overview, pupil)...)
	}
	var actions []view.Action
	for _, each := range offered {
		action := view.Gives(keys.As(deskKeys[each.Word], each.Label), view.Do{Action: each.Do})
		action.Place = view.InBody
		actions = append(actions, action)
	}
	return append(actions,
		view.OnArrow(keys.As(keys.LeftRight, "pane"), func(step, _ int) view.Command { return d.turnBy(step) }),
		view.On(keys.Tab, func() view.Command { return d.turnBy(1) }).Unlisted(),
		view.Names(keys.As(keys.UpDown, "pupil")),
		view.Names(keys.As(keys.Back, "menu")),
	)
}

// Input takes a click on a tab, and leaves the rest to the list of pupils.
func (d *deskScreen) Input(msg tea.Msg, window draw.Size) (view.Command, bool) {
	if clicked, isClick := msg.(view.PointClicked); isClick {
		return d.turnTo(d.panes()[clicked.Point.X]), true
	}
	return d.List.Input(msg, window)
}

func (d *deskScreen) turnBy(step int) view.Command {
	panes := d.panes()
	return d.turnTo(panes[draw.Cycle(slices.Index(panes, d.pane), step, len(panes))])
}
