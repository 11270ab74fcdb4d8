package ui

import (
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/text"
)

// view is one screen.
type view interface {
	update(tea.Msg) tea.Cmd
	page() page
}

// A view gets shown whenever it comes to the top, and closed when it leaves the stack.
type (
	shown  struct{}
	closed struct{}
)

// page is what a view puts in the frame.
type page struct {
	title, status string
	// body returns at most that many lines of at most that width.
	body    func(size) []string
	message message
	// keys come most needed first; the key line shows as many as fit.
	keys []key
	// about are the paragraphs of the page's help.
	about []string
	// typing means that letters, even q and ?, go into a field.
	typing bool
}

type key struct{ press, does string }

type tone int

const (
	calm tone = iota
	cheer
	advice
	trouble
)

type message struct {
	text string
	tone tone
}

// complaint is the message for an error, or none for nil.
func complaint(err error) message {
	if err == nil {
		return message{}
	}
	return message{text.Sentence(text.Clean(err.Error())), trouble}
}

// reply is the result of background work. It is dropped if the view that asked
// has gone, so an old game's move can never reach a new one.
type reply struct {
	to   view
	body tea.Msg
}

func later(to view, work func() tea.Msg) tea.Cmd {
	return func() tea.Msg { return reply{to, work()} }
}

// answer is what a coach's search came to.
type answer[T any] struct {
	value T
	err   error
}

// search does a coach's work off the screen's goroutine, when the hall has room for it.
func search[T any](to view, session *match.Session, work func() (T, error)) tea.Cmd {
	return later(to, func() tea.Msg {
		var found answer[T]
		if busy := session.Search(func() { found.value, found.err = work() }); busy != nil {
			found.err = busy
		}
		return found
	})
}

func (a *app) top() view { return a.views[len(a.views)-1] }

func (a *app) open(v view) tea.Cmd {
	a.views = append(a.views, v)
	return v.update(shown{})
}

func (a *app) pop() {
	a.top().update(closed{})
	a.views = a.views[:len(a.views)-1]
}

func (a *app) back() tea.Cmd {
	if len(a.views) == 1 {
		return nil
	}
	a.pop()
	return a.top().update(shown{})
}

// play opens a game in place of any other game, form or review on the stack,
// or leaves the reason why not in note.
func (a *app) play(watcher *match.Watcher, err error, note *message) tea.Cmd {
	if *note = complaint(err); err != nil {
		return nil
	}
	for {
		switch a.top().(type) {
		case *play, *form, *replay:
			a.pop()
		default:
			return a.open(newPlay(a, watcher))
		}
	}
}

// everywhere handles the keys that every view falls back on.
func (a *app) everywhere(pressed string) tea.Cmd {
	switch pressed {
	case "q":
		return tea.Quit
	case "?":
		return a.open(newHelp(a, a.top().page()))
	case "esc":
		return a.back()
	}
	return nil
}

// direction reads the arrow keys and hjkl.
func direction(pressed string) (dx, dy int, ok bool) {
	switch pressed {
	case "left", "h":
		return -1, 0, true
	case "right", "l":
		return 1, 0, true
	case "up", "k":
		return 0, -1, true
	case "down", "j":
		return 0, 1, true
	}
	return 0, 0, false
}

func clamp(n, low, high int) int { return max(min(n, high), low) }

// cycle steps through count choices, round and round.
func cycle(index, step, count int) int { return ((index+step)%count + count) % count }
