package ui

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
)

const maxTyped = 32

// picker is a board with a keyboard: arrows offer only what is on the board,
// while typing may be anything and gets the game's own reason.
type picker struct {
	board
	typed string
}

// commands are the letters that views keep for themselves, unless a word has been begun.
const commands = "hjkltcumvxyrnfq?"

// take handles a key or a paste if it is for choosing a move.
func (p *picker) take(s scene, msg tea.Msg) bool {
	switch msg := msg.(type) {
	case tea.PasteMsg:
		p.retype(s, strings.TrimSpace(text.Clean(msg.Content)))
		return true
	case tea.KeyPressMsg:
		return p.press(s, msg)
	}
	return false
}

func (p *picker) press(s scene, key tea.KeyPressMsg) bool {
	inWord := strings.ContainsFunc(p.typed, unicode.IsLetter)
	dx, dy, arrow := direction(key.String())
	switch {
	case key.Text == " " && p.typed == "":
	case key.Text != "" && (inWord || !strings.Contains(commands, key.Text)):
		p.retype(s, p.typed+text.Clean(key.Text))
	case arrow:
		if dx != 0 || !p.keepsTyping() {
			p.typed = ""
		}
		p.step(s, dx, dy)
	case key.String() == "backspace" && p.typed != "":
		runes := []rune(p.typed)
		p.retype(s, string(runes[:len(runes)-1]))
	case key.String() == "esc" && p.echo(s).text != "":
		p.typed = ""
	default:
		return false
	}
	return true
}

// keepsTyping is true where a number is an amount. Elsewhere it is a row.
func (p *picker) keepsTyping() bool {
	_, amounts := p.board.(*heapBoard)
	return amounts
}

func (p *picker) retype(s scene, typed string) {
	runes := []rune(typed)
	if _, err := p.read(s, p.typed); p.typed != "" && err == nil && !p.keepsTyping() && len(runes) > 1 {
		// A digit after a row's number starts afresh, unless the two make a row's number.
		last := runes[len(runes)-1:]
		if _, err := p.read(s, typed); err != nil && unicode.IsDigit(last[0]) {
			runes = last
		}
	}
	p.typed = string(runes[:min(len(runes), maxTyped)])
	if move, err := p.read(s, p.typed); err == nil {
		p.point(s, move)
	}
}

// submit returns the chosen move, and clears what was typed either way.
func (p *picker) submit(s scene) (game.Move, error) {
	typed := p.typed
	p.typed = ""
	return p.read(s, typed)
}

// echo shows typing that the board cannot, because it names no move.
func (p *picker) echo(s scene) message {
	if _, err := p.read(s, p.typed); p.typed == "" || err == nil {
		return message{}
	}
	return message{"Typed: " + p.typed + "  (enter tries it, esc clears it)", advice}
}
