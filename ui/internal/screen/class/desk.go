// Package class is the screens of a class: the teacher's desk with its panes, and the standings that a pupil sees.
package class

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/view"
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

// Desk looks at a teacher's class.
type Desk interface {
	Look(context.Context) (class.Overview, error)
	MarksWithin(context.Context, time.Duration) ([]class.Mark, error)
}

// Menus lists what a teacher can do as the class stands.
type Menus interface {
	DeskActions(*class.Overview) []menu.Action
	PupilActions(*class.Overview, class.Row) []menu.Action
}

// deskScreen is a teacher's live view of their class.
type deskScreen struct {
	view.List
	desk   Desk
	menus  Menus
	server Server

	pane pane
	// overview is nil until the first look.
	overview *class.Overview
	// trouble is why the last look failed, or nil.
	trouble error
	// marks is nil until they have been read, which is done only while their pane is open.
	marks *markGrid
	// addresses is nil until they have been read.
	addresses *model.Addresses
}

type deskLooked struct {
	overview  class.Overview
	marks     *markGrid
	addresses *model.Addresses
	err       error
}

// NewDesk returns a teacher's desk, open at the pane with a name, or else at the pupils.
func NewDesk(paneName string, desk Desk, menus Menus, server Server) view.Screen {
	return &deskScreen{pane: cmp.Or(pane(text.Capital(paneName)), pupilsPane), desk: desk, menus: menus, server: server}
}

func (d *deskScreen) Route() route.Route {
	if d.pane == pupilsPane {
		return route.Desk
	}
	return route.Desk.With(strings.ToLower(string(d.pane)))
}

func (d *deskScreen) Update(msg tea.Msg) view.Command {
	switch msg := msg.(type) {
	case view.Shown, view.Refused:
		// The next keys act on the class as it now stands, so they wait for this look.
		// The earlier watch is ended first, so that its older overview cannot arrive afterwards.
		return view.Batch{view.Watch(nil), view.Await(d.look(nil, firstPatience))}
	case deskLooked:
		return d.show(msg)
	}
	return nil
}

// look is the task that reads the class. If it is given an earlier overview, it first waits until there is more to see.
func (d *deskScreen) look(earlier *class.Overview, patience time.Duration) func(context.Context) tea.Msg {
	desk, server := d.desk, d.server
	wantsMarks := d.pane == marksPane
	wantsAddresses := d.pane == addressPane && d.addresses == nil
	return func(ctx context.Context) tea.Msg {
		if earlier != nil {
			earlier.Await(ctx)
		}
		var looked deskLooked
		looked.overview, looked.err = desk.Look(ctx)
		if wantsMarks && looked.err == nil {
			looked.marks, looked.err = readMarks(ctx, desk, patience)
		}
		if wantsAddresses && looked.err == nil {
			looked.addresses, looked.err = readAddresses(ctx, server)
		}
		return looked
	}
}

func (d *deskScreen) show(looked deskLooked) view.Command {
	d.trouble = looked.err
	if looked.err != nil {
		// The desk tries again, because a teacher cannot tell a desk that has stopped from a class that has.
		return view.Watch(d.lookAgainSoon())
	}
	was := d.overview
	d.overview = &looked.overview
	d.pane = d.paneAfter(was)
	d.SetRows(d.rows())
	isGrading := looked.marks.isGradingSince(d.marks)
	d.marks = looked.marks
	d.addresses = cmp.Or(looked.addresses, d.addresses)
	if isGrading {
		return view.Watch(d.look(nil, usualPatience))
	}
	return view.Watch(d.look(d.overview, usualPatience))
}

func (d *deskScreen) lookAgainSoon() view.Task {
	const delay = 2 * time.Second
	look := d.look(nil, usualPatience)
	return func(ctx context.Context) tea.Msg {
		select {
		case <-time.After(delay):
		case <-ctx.Done():
		}
		return look(ctx)
	}
}

// paneAfter turns to whatever the teacher has begun since an earlier overview.
func (d *deskScreen) paneAfter(was *class.Overview) pane {
	now := d.overview
	isNewTask := was != nil && was.Task.Number != now.Task.Number && now.Task.Due == ""
	isNewVote := isNewTask || was == nil && d.pane == pupilsPane || was != nil && was.Vote == nil
	switch {
	case now.Vote != nil && !now.Vote.Revealed && isNewVote:
		return votesPane
	case now.Standings != nil && was != nil && (was.Standings == nil || was.Standings.Round != now.Standings.Round):
		return tournamentPane
	case isNewTask || !slices.Contains(d.panes(), d.pane):
		return pupilsPane
	}
	return d.pane
}

func (d *deskScreen) panes() []pane {
	panes := []pane{pupilsPane}
	if d.overview.Vote != nil {
		panes = append(panes, votesPane)
	}
	if d.overview.Standings != nil {
		panes = append(panes, tournamentPane)
	}
	return append(panes, marksPane, addressPane)
}

func (d *deskScreen) rows() int {
	if d.pane == tournamentPane {
		return len(d.overview.Standings.Places)
	}
	return len(d.overview.Pupils)
}

func (d *deskScreen) turnTo(p pane) view.Command {
	d.pane = p
	d.SetRows(d.rows())
	if p == marksPane || p == addressPane { // these show more than the overview has
		return view.Watch(d.look(nil, firstPatience))
	}
	return nil
}
