package ui

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/ui/internal/draw"
)

// do submits a form or does an action, and shows what that leads to.
func (a *app) do(action func(context.Context) (menu.Outcome, error)) tea.Cmd {
	return a.await(a.top(), func(ctx context.Context) tea.Msg {
		outcome, err := action(ctx)
		if err != nil {
			return failed{err}
		}
		return outcome
	})
}

// finish shows an outcome. A form that has led to one is done with.
func (a *app) finish(from view, outcome menu.Outcome) tea.Cmd {
	if confirm := outcome.Confirm; confirm != nil {
		return a.ask(confirm.Question, func() tea.Cmd { return a.do(confirm.Yes) })
	}
	a.flash = message{cmp.Or(outcome.Welcome, outcome.Notice), draw.Cheer}
	if _, isForm := from.(*formView); isForm && from == a.top() {
		a.pop()
	}
	var cmd tea.Cmd
	if outcome.Visit != nil {
		if outcome.Visit != a.visit {
			outcome.Opening = cmp.Or(outcome.Opening, outcome.Visit.Opening)
		}
		cmd = a.become(outcome.Visit)
	}
	switch {
	case outcome.Form != nil:
		return a.push(newFormView(a, outcome.Form))
	case outcome.Game != nil:
		return tea.Batch(cmd, a.pushGame(newPlayView(a, outcome.Game)))
	case outcome.Opening != session.Opening{}:
		return tea.Batch(cmd, a.push(a.viewFor(outcome.Opening)))
	}
	return tea.Batch(cmd, a.top().update(shown{}))
}

// become starts afresh for another player, with their own theme, menu and class.
func (a *app) become(v *session.Visit) tea.Cmd {
	for len(a.views) > 1 {
		a.pop()
	}
	a.visit = v
	a.views[0] = &menuView{app: a}
	a.restyle()
	return a.watchClass()
}

// viewFor returns the view for an opening that is not empty.
func (a *app) viewFor(opening session.Opening) view {
	switch {
	case opening.Game != nil:
		return newPlayView(a, opening.Game)
	case opening.Lesson != nil:
		return newLessonView(a, *opening.Lesson)
	case opening.Bench != nil:
		return newWorkshopView(a, opening.Bench)
	case opening.Replay != nil:
		return newReplayView(a, *opening.Replay)
	case opening.Review != nil:
		return newReviewView(a, *opening.Review)
	case opening.FullRoom != nil:
		return newFormView(a, menu.RejoinForm(a.visit, opening.FullRoom.Room))
	}
	return a.viewOf(opening.Page)
}
