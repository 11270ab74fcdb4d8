package plain

import (
	"fmt"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
)

// puzzle asks until it is solved.
func (c *console) puzzle(p *learn.Puzzle) error {
	if p.Date != "" {
		c.sayf("The daily puzzle for %s.", p.Date)
	} else {
		c.sayf("A puzzle of grade %d of %d.", p.Grade, learn.MaxGrade)
	}
	c.say("Find the one move that wins. The last marble loses.")
	wording := Wordings[learn.PuzzleGame]
	c.say(wording.Show(p.State, game.Cast{}, true)...)

	var command commandHandler = func(typed string) (bool, error) { return c.puzzleCommand(p, typed), nil }
	ask := func(prompt string, accept func(string) error) error {
		return c.askUntilAccepted(prompt, accept, command)
	}
	for !p.Solved {
		move, err := wording.Ask(Turn{State: p.State, Say: c.say, Ask: ask})
		if err != nil {
			return err
		}
		c.say(p.Try(move))
	}
	if err := c.visit.Account.WaitSaved(c.ctx()); err != nil {
		c.sayError(fmt.Errorf("not saved yet: %w", err))
	}
	c.say("Solved!")
	return nil
}

// puzzleCommand reports whether the line was a command.
func (c *console) puzzleCommand(p *learn.Puzzle, typed string) bool {
	switch strings.ToLower(typed) {
	case "help":
		c.say(catalog.Find(learn.PuzzleGame).Rules...)
		c.say("At any prompt: help, hint (again for more) or quit.")
	case "hint":
		c.say(p.Hint(moreHints).Text)
	case "undo":
		c.say("There is nothing to undo: a wrong try changes nothing.")
	default:
		return false
	}
	return true
}
