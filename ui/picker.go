package ui

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

const mostTyped = 32

// picker is a board with a keyboard. The arrows offer only what is on the
// board, while typing may be anything and gets the game's own reason.
type picker struct {
	board.Board
	typed string
}

// handle reports whether a key, a paste or a click was for choosing a move.
func (p *picker) handle(s scene.Scene, msg tea.Msg) bool {
	switch msg := msg.(type) {
	case tea.PasteMsg:
		p.setTyped(s, strings.TrimSpace(text.Clean(msg.Content)))
		return true
	case moveClicked:
		p.typed = ""
		p.Point(s, msg.move)
		return true
	case tea.KeyPressMsg:
		return p.press(s, msg)
	}
	return false
}

func (p *picker) press(s scene.Scene, press tea.KeyPressMsg) bool {
	// Once a word has been begun, even the letters that are commands go into it.
	inWord := strings.ContainsFunc(p.typed, unicode.IsLetter)
	switch {
	case press.Text == " " && p.typed == "":
	case keys.Foreign(press) && !inWord && !beginsName(s, press.Text):
		return false // it was probably meant as a command
	case press.Text != "" && (inWord || !key.Matches(press, keys.InGame) || beginsName(s, press.Text)):
		p.setTyped(s, p.typed+text.Clean(press.Text))
	case key.Matches(press, keys.Arrows):
		dx, dy := keys.Direction(press)
		if dx != 0 || !p.TypesAmounts() { // an amount stays while the row changes
			p.typed = ""
		}
		p.Step(s, dx, dy)
	case key.Matches(press, keys.Backspace) && p.typed != "":
		runes := []rune(p.typed)
		p.setTyped(s, string(runes[:len(runes)-1]))
	case key.Matches(press, keys.Back) && p.typed != "" && !p.namesMove(s, p.typed):
		p.typed = ""
	default:
		return false
	}
	return true
}

// beginsName reports whether a letter from another layout starts a move's name, and so is not a command.
func beginsName(s scene.Scene, letter string) bool {
	begins := func(move game.Move) bool {
		return strings.HasPrefix(strings.ToLower(string(move)), strings.ToLower(letter))
	}
	return letter[0] > unicode.MaxASCII && slices.ContainsFunc(s.State.Moves(s.Seat), begins)
}

func (p *picker) namesMove(s scene.Scene, typed string) bool {
	_, err := p.Read(s, typed)
	return typed != "" && err == nil
}

// setTyped moves the cursor to the move that the text names, if any.
func (p *picker) setTyped(s scene.Scene, typed string) {
	runes := []rune(typed)
	// A digit after a row's number starts afresh, unless the two make a row's number.
	endsInDigit := len(runes) > 1 && unicode.IsDigit(runes[len(runes)-1])
	if endsInDigit && !p.TypesAmounts() && (p.typed == "0" || p.namesMove(s, p.typed)) && !p.namesMove(s, typed) {
		runes = runes[len(runes)-1:]
	}
	p.typed = string(runes[:min(len(runes), mostTyped)])
	if move, err := p.Read(s, p.typed); err == nil {
		p.Point(s, move)
	}
}

// submit returns the chosen move, and clears what was typed either way.
func (p *picker) submit(s scene.Scene) (game.Move, error) {
	typed := p.typed
	p.typed = ""
	return p.Read(s, typed)
}

// echo shows typing that the board cannot show, because it names no move.
func (p *picker) echo(s scene.Scene) message {
	if p.typed == "" || p.namesMove(s, p.typed) {
		return message{}
	}
	if _, err := p.Read(s, p.typed); errors.Is(err, scene.ErrListIsThere) {
		return message{errorMessage(err).text, draw.Advice}
	}
	return message{"Typed: " + p.typed + "  (enter tries it, esc clears it)", draw.Advice}
}

// showHint moves the cursor to the move that a hint names, and returns the hint as a message.
func (p *picker) showHint(s scene.Scene, hint game.Hint) message {
	if hint.Move != "" {
		p.typed = ""
		p.Point(s, hint.Move)
	}
	return message{hint.Text, draw.Advice}
}

// moreHints is how to ask for a hint's next step.
var moreHints = keys.Hint.Help().Key
