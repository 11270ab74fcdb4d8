package ui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/ui/internal/draw"
)

// betweenLegs is how long a pupil sees the end of a tournament's first game, before the second.
const betweenLegs = 3 * time.Second

// pupil is the root's part in a class. It stays zero for anybody who is not a pupil.
type pupil struct {
	watching watch
	state    class.State
	// reported is the view that the desk was last told of.
	reported view
}

// These are the root's own replies.
type (
	classChanged struct{}
	callDue      struct{ call class.Call }
	callOpened   struct {
		call    class.Call
		opening session.Opening
	}
)

func (a *app) isPupil() bool { return a.visit.Class.IsPupil() }

func (a *app) watchClass() tea.Cmd {
	if !a.isPupil() {
		return nil
	}
	return a.pupil.watching.start(a, a.views[0], signalled(a.visit.Class.Changed(), classChanged{}))
}

// obeyTeacher follows every message, so that no frame is drawn that the teacher does not allow.
func (a *app) obeyTeacher() tea.Cmd {
	if !a.isPupil() {
		return nil
	}
	was := a.pupil.state
	a.pupil.state = a.visit.Class.State()
	if news := a.pupil.state.News(was); news != "" {
		a.flash = message{news, draw.Advice}
	}
	var cmds []tea.Cmd
	for refusal := a.checkTopView(); refusal != nil; refusal = a.checkTopView() {
		cmds = append(cmds, a.back())
		a.flash = errorMessage(refusal)
	}
	a.visit.Class.Doing(a.activity())
	if a.typeahead.awaited > 0 { // whatever is opening would cover the call
		return tea.Batch(cmds...)
	}
	if call, called := a.visit.Class.TakeCall(); called {
		cmds = append(cmds, a.answerCall(call))
	}
	return tea.Batch(cmds...)
}

// checkTopView refuses a view that is itself help. A game stays, and only loses its coach.
func (a *app) checkTopView() error {
	locked := a.pupil.state.Locked
	switch v := a.top().(type) {
	case *lessonView:
		return a.visit.Class.CheckOpen(v.run.Lesson.Name)
	case *puzzleView, *dailyView:
		return a.visit.Class.CheckOpen("")
	case *mapView:
		return model.CheckUnlocked(a.pupil.state.ClassRules)
	case *replayView:
		if v.graded {
			return model.CheckUnlocked(a.pupil.state.ClassRules)
		}
	case *playView:
		if locked && v.coach.on {
			v.coach = coach{}
		}
	}
	return nil
}

func (a *app) activity() class.Activity {
	switch v := a.top().(type) {
	case *playView:
		return class.Activity{Words: "Watching", Game: v.snap.ID}
	case *menuView:
		return class.AtMenu
	}
	return class.Activity{Words: a.top().page().title}
}

func (a *app) answerCall(call class.Call) tea.Cmd {
	playing, isPlaying := a.top().(*playView)
	if call.SecondLeg && isPlaying && playing.snap.Fixture != 0 && playing.snap.Room != call.Room {
		return a.background(a.views[0], func(ctx context.Context) tea.Msg {
			select {
			case <-time.After(betweenLegs):
			case <-ctx.Done():
			}
			return callDue{call}
		})
	}
	return a.openCall(call)
}

func (a *app) openCall(call class.Call) tea.Cmd {
	if playing, isPlaying := a.top().(*playView); isPlaying && call.Room != "" && playing.snap.Room == call.Room {
		return nil
	}
	v := a.visit
	return a.await(a.views[0], func(ctx context.Context) tea.Msg {
		opening, err := v.Answer(ctx, call)
		if err != nil {
			return failed{err}
		}
		return callOpened{call, opening}
	})
}

// showCall goes on top of whatever the pupil was doing, so that esc goes back to that just as it was.
func (a *app) showCall(called callOpened) tea.Cmd {
	for {
		played, isGame := a.top().(*playView)
		if !isGame || !played.snap.IsSet() || !played.handle.Snapshot().Ended {
			break
		}
		a.pop()
	}
	// Keys that were meant for the last screen must not make a move on this one.
	a.typeahead.held = nil
	a.flash = message{called.call.Words(), draw.Advice}
	return a.push(a.viewFor(called.opening))
}

// classMoved has the menu and the standings catch up, as they show what has been set.
func (a *app) classMoved() tea.Cmd {
	switch a.top().(type) {
	case *menuView, *standingsView:
		return tea.Batch(a.watchClass(), a.top().update(shown{}))
	}
	return a.watchClass()
}

func (a *app) pausedPage() page {
	const rows = 5
	body := func(area draw.Area) {
		draw.Notice{Headline: "Paused", Detail: "Eyes on your teacher. Nothing is lost."}.Draw(a.underPicture(area, rows, seaside))
	}
	return page{title: "Recess", status: a.visit.Class.Name(), body: body, onlyQuit: true}
}
