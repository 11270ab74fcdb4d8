package ui

import (
	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// question stands between a key and something that cannot be taken back. Only [keys.Yes] confirms it.
type question struct {
	text string
	yes  func() tea.Cmd
}

// ask shows a question until the next key, or until the view changes.
func (a *app) ask(text string, yes func() tea.Cmd) tea.Cmd {
	a.question = &question{text, yes}
	return nil
}

// askIfHelp asks before a look at a game that would then stop counting.
func (a *app) askIfHelp(isHelp bool, what string, look func() tea.Cmd) tea.Cmd {
	if !isHelp {
		return look()
	}
	return a.ask("The "+what+" marks this game as assisted. Open it?", look)
}

func (q *question) message() message { return message{q.text, draw.Trouble} }

func (a *app) answer(press tea.KeyPressMsg) tea.Cmd {
	yes := a.question.yes
	a.question = nil
	if key.Matches(press, keys.Yes) {
		return yes()
	}
	return nil
}
