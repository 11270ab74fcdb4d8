package ui

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
)

// task is work that may wait for the disk, a search or another player. It runs
// in a command, so it must not touch a view: it returns a message instead.
type task func(context.Context) tea.Msg

// reply is a task's message, addressed to the view that started it. It is dropped
// if that view has gone, so an old game's move can never reach a new one.
type reply struct {
	app  *app
	to   view
	body tea.Msg
	// awaited means that keys are being held for this reply.
	awaited bool
}

// The root handles these replies itself, whichever view they are for.
type (
	// failed shows an error, or does nothing for nil.
	failed struct{ err error }
	// gameOpened shows a game.
	gameOpened struct{ handle *match.Handle }
	// pastOpened shows a past game in the view that open makes.
	pastOpened struct {
		past review.Game
		open pastView
	}
)

// pastView makes a replay, a review or a map.
type pastView func(*app, review.Game) view

// background runs a task while the player goes on pressing keys.
func (a *app) background(to view, work task) tea.Cmd {
	ctx := a.visit.Context()
	return func() tea.Msg { return reply{app: a, to: to, body: work(ctx)} }
}

// await runs a task that decides what the next keys mean, such as opening a
// game. Keys are held until it is done, and then act as if typed slowly.
func (a *app) await(to view, work task) tea.Cmd {
	a.typeahead.begin()
	ctx := a.visit.Context()
	return func() tea.Msg { return reply{app: a, to: to, body: work(ctx), awaited: true} }
}

// receive delivers a reply, and then any keys that were held for it.
func (a *app) receive(r reply) tea.Cmd {
	if r.app != a { // a program can mount more than one Recess
		return nil
	}
	if r.awaited {
		a.typeahead.end()
	}
	cmds := []tea.Cmd{a.deliver(r)}
	for held := a.typeahead.release(); held != nil; held = a.typeahead.release() {
		cmds = append(cmds, a.input(held))
	}
	return tea.Batch(cmds...)
}

func (a *app) deliver(r reply) tea.Cmd {
	if r.body == nil || !slices.Contains(a.views, r.to) {
		return nil
	}
	switch body := r.body.(type) {
	case failed:
		if body.err != nil {
			a.flash = errorMessage(body.err)
		}
	case gameOpened:
		return a.pushGame(newPlayView(a, body.handle))
	case menu.Outcome:
		return a.finish(r.to, body)
	case classChanged:
		return a.classMoved()
	case callDue:
		return a.openCall(body.call)
	case callOpened:
		return a.showCall(body)
	case pastOpened:
		return a.push(body.open(a, body.past))
	}
	return r.to.update(r.body)
}

// openGame opens a game and shows it, or says why not.
func (a *app) openGame(open func(context.Context) (*match.Handle, error)) tea.Cmd {
	return a.await(a.top(), func(ctx context.Context) tea.Msg {
		handle, err := open(ctx)
		if err != nil {
			return failed{err}
		}
		return gameOpened{handle}
	})
}

// openPast loads a past game and shows it in a view, or says why not.
func (a *app) openPast(load func(context.Context) (review.Game, error), open pastView) tea.Cmd {
	return a.await(a.top(), func(ctx context.Context) tea.Msg {
		past, err := load(ctx)
		if err != nil {
			return failed{err}
		}
		return pastOpened{past, open}
	})
}

// reportIfUnsaved follows a change to the player's account, which holds at once
// and is saved in the background.
func (a *app) reportIfUnsaved() tea.Cmd {
	account := a.visit.Account
	return a.background(a.top(), func(ctx context.Context) tea.Msg {
		if err := account.WaitSaved(ctx); err != nil {
			return failed{fmt.Errorf("not saved yet: %w", err)}
		}
		return nil
	})
}
