package plain

import (
	"cmp"
	"errors"
	"strings"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
)

// firstMovePuzzle asks until it has the winning move, and then nothing more, as scripts rely on that.
func (c *console) firstMovePuzzle(p *learn.Puzzle) error {
	if p.Date != "" {
		c.sayf("The daily puzzle for %s.", p.Date)
	} else {
		c.sayf("A puzzle of %s.", p.Source())
	}
	if tried := p.TriedWords(); tried != "" {
		c.say(tried)
	}
	c.say("Find the one move that wins. The last marble loses.")
	start := p.View()
	c.say(start.Position...)
	for solved := false; !solved; {
		move, err := Wordings[learn.PuzzleGame].Ask(c.turnOf(start, c.puzzleCommands(p)))
		err = cmp.Or(err, c.visit.Class.CheckOpen(""))
		if err != nil {
			c.sayIfUnsaved()
			return err
		}
		var said []string
		said, solved = p.TryFirstMove(move)
		c.say(said...)
	}
	c.sayIfUnsaved()
	c.say("Solved!")
	return nil
}

// puzzles plays one after another, until the player goes back.
func (c *console) puzzles() error {
	for leaving := false; !leaving; {
		if err := c.wholePuzzle(c.visit.NextPuzzle(c.ctx())); err != nil {
			return err
		}
		another := choice{word: nextWord, label: "Another puzzle", do: func() error { return nil }}
		if err := c.choose(another, backByWord(&leaving)); err != nil {
			return err
		}
	}
	return nil
}

// wholePuzzle plays a puzzle until it is won or lost.
func (c *console) wholePuzzle(p *learn.Puzzle) error {
	if err := c.visit.Class.CheckOpen(""); err != nil {
		return err
	}
	c.sayf("== Puzzle: %s ==", p.Source())
	if tried := p.TriedWords(); tried != "" {
		c.say(tried)
	}
	defer c.sayIfUnsaved()
	for task := p.View(); !task.Outcome.Settled(); task = p.View() {
		c.showTask(task)
		c.offerAgain(task)
		answer, err := c.askTask(task, c.puzzleCommands(p))
		err = cmp.Or(err, c.visit.Class.CheckOpen(""))
		switch {
		case errors.Is(err, errGaveUp):
			p.Retry()
		case err != nil:
			return err
		default:
			c.sayError(p.Play(answer.Move))
			c.tellTask(p.View())
		}
	}
	if p.View().Outcome == learn.Right {
		c.say("Solved!")
	}
	return nil
}

func (c *console) puzzleCommands(p *learn.Puzzle) commandHandler {
	return func(typed string) (bool, error) {
		switch strings.ToLower(typed) {
		case "help":
			c.say(catalog.Find(p.View().Setup.Game()).Rules...)
			c.say("At any prompt: help, hint (again for more) or quit.")
		case "hint":
			c.say(p.Hint(moreHints).Text)
		case "undo", "again":
			if len(p.View().Turns) > 0 {
				return true, errGaveUp
			}
			c.say("There is nothing to undo.")
		default:
			return false, nil
		}
		return true, nil
	}
}
