package plain

import (
	"strings"

	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
)

// puzzle asks until it is solved.
func (c *console) puzzle(p match.Puzzle) error {
	if p.Date != "" {
		c.sayf("The daily puzzle for %s.", p.Date)
	} else {
		c.sayf("A puzzle of grade %d of %d.", p.Grade, marbles.MaxGrade)
	}
	c.say("Find the one move that wins. The last marble loses.")
	snap, hints := match.Snapshot{State: p.State}, 0
	c.say(showHeaps(p.State, snap.Cast, true)...)
	command := func(typed string) (known bool) {
		switch strings.ToLower(typed) {
		case "help":
			c.say(catalog.Find(marbles.Name).Rules...)
			c.say("At any prompt: help, hint (again for more) or quit.")
		case "hint":
			hints = c.sayHint(p.Hints(), hints)
		case "undo":
			c.say("There is nothing to undo: a wrong try changes nothing.")
		default:
			return false
		}
		return true
	}
	ask := func(prompt string, try func(string) error) error {
		return c.insist(prompt, try, func(typed string) (bool, error) { return command(typed), nil })
	}
	for tries := 1; ; tries++ {
		move, err := askTake(ask, c, snap)
		if err != nil {
			return err
		}
		take, _ := marbles.ParseMove(move)
		solved, why := p.Try(take)
		if c.say(why); solved {
			c.complain(c.session.Solved(p, tries == 1 && hints == 0))
			c.say("Solved!")
			return nil
		}
	}
}
