package ui

import (
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// view is one screen. Only update may change it; page and all that it draws change nothing.
type view interface {
	update(tea.Msg) tea.Cmd
	page() page
}

type (
	// shown is sent to a view whenever it comes to the top.
	shown struct{}
	// closed is sent to a view when it leaves the stack.
	closed struct{}
)

// page is what a view puts in the frame.
type page struct {
	title, status string
	// body is nil while there is nothing to show yet.
	body    draw.Picture
	message message
	// keys come most needed first. The key line shows as many as fit, and the help all of them.
	keys []key.Binding
	// bodyKeys are those that the body shows itself. The help has them too.
	bodyKeys []key.Binding
	// about are the paragraphs of the page's help.
	about []string
	// noHelp means that ? does not open the help here, so the key line ends with esc instead.
	noHelp bool
	// onlyQuit ends it with q.
	onlyQuit bool
}

type message struct {
	text string
	tone draw.Tone
}

// or returns another message if this one says nothing.
func (m message) or(other message) message {
	if m.text == "" {
		return other
	}
	return m
}

// errorMessage is the message for an error, or none for nil.
func errorMessage(err error) message {
	if err == nil {
		return message{}
	}
	return message{text.Sentence(text.Clean(err.Error())), draw.Trouble}
}

func (a *app) top() view { return a.views[len(a.views)-1] }

func (a *app) push(v view) tea.Cmd {
	a.question = nil
	a.views = append(a.views, v)
	return v.update(shown{})
}

func (a *app) pop() {
	a.question = nil
	a.top().update(closed{})
	a.views = a.views[:len(a.views)-1]
}

// back leaves the top view, unless it is the menu.
func (a *app) back() tea.Cmd {
	if len(a.views) == 1 {
		return nil
	}
	a.pop()
	return a.top().update(shown{})
}

// pushGame shows a game in place of any view on top in which enter would start
// another. So leaving it goes back to a list that has it: History, Rooms or the menu.
func (a *app) pushGame(game *playView) tea.Cmd {
	for {
		switch a.top().(type) {
		case *playView, *formView, *replayView, *careerView, *ladderView:
			a.pop()
		default:
			return a.push(game)
		}
	}
}

// leaveFor leaves the top view for one of a kind: the one under it, or else a fresh one.
func leaveFor[V view](a *app, fresh V) tea.Cmd {
	a.pop()
	if _, isThere := a.top().(V); isThere {
		return a.top().update(shown{})
	}
	return a.push(fresh)
}

// viewOf returns a new view of one of the pages.
func (a *app) viewOf(page session.Page) view {
	switch page {
	case session.TourPage:
		return &tourView{app: a}
	case session.LearnPage:
		return &learnView{app: a}
	case session.DailyPage:
		return &dailyView{app: a}
	case session.DailyPuzzlePage:
		return newPuzzleView(a, learn.DailyPuzzle(a.visit.Learner, model.DateOf(time.Now())))
	case session.PuzzlePage, session.PuzzlesPage:
		return newPuzzleView(a, nil)
	case session.StandingsPage:
		return &standingsView{app: a}
	case session.DeskPage:
		return &deskView{app: a}
	case session.WorkshopPage:
	}
	return &kitsView{app: a}
}

// commonKey handles the keys that every view falls back on.
func (a *app) commonKey(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, keys.Quit):
		return a.quit()
	case key.Matches(press, keys.Help):
		return a.push(newHelpView(a, a.top().page()))
	case key.Matches(press, keys.Back):
		return a.back()
	case keys.Foreign(press):
		a.flash = message{"Cannot tell which key " + text.Excerpt(press.Text) + " is on. Switch to a Latin keyboard layout.", draw.Advice}
	}
	return nil
}
