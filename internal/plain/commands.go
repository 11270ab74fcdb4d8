package plain

import (
	"errors"
	"fmt"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/review"
	"github.com/recess/recess/internal/text"
)

// errInterrupted ends a turn's questions, because a command has changed the game.
var errInterrupted = errors.New("the position changed")

// ask prompts until try accepts an answer. An answer is tried before the
// commands, as a kit may have a tool called "map".
func (g *Game) ask(prompt string, try func(string) error) error {
	return g.insist(prompt, try, g.command)
}

func (c *console) insist(prompt string, try func(string) error, command func(string) (bool, error)) error {
	for {
		typed, err := c.read(prompt)
		if err != nil {
			return err
		}
		refusal := try(typed)
		if refusal == nil {
			return nil
		}
		if known, err := command(typed); err != nil {
			return err
		} else if !known {
			c.explain(refusal)
		}
	}
}

func (g *Game) command(typed string) (known bool, err error) {
	switch word := strings.ToLower(typed); word {
	case "help":
		g.help()
	case "hint":
		g.hint()
	case "coach":
		if !g.complain(g.watcher.Assist()) {
			g.coaching = !g.coaching
			g.say(map[bool]string{true: "Coach on. " + g.snap.State.Basis().String(), false: "Coach off."}[g.coaching])
			g.rate()
		}
	case "undo":
		if !g.complain(g.watcher.Undo(g.snap)) {
			g.say("Taken back.")
			g.told = -1
			return true, errInterrupted
		}
	case "review", "map":
		g.study(word == "map")
	default:
		return g.roomCommand(word)
	}
	return true, nil
}

func (g *Game) roomCommand(word string) (known bool, err error) {
	switch {
	case g.snap.Room == "":
		return false, nil
	case word == "claim":
		err = g.watcher.Claim()
	case word == "fill":
		err = g.watcher.Fill(g.session.Settings().Level)
	case word == "resign":
		if err = g.watcher.Resign(); err == nil && g.snap.Gathering {
			return true, errLeft
		}
	default:
		return false, nil
	}
	if g.complain(err) {
		return true, nil
	}
	return true, errInterrupted
}

func (g *Game) help() {
	g.say(g.entry.Rules...)
	if g.snap.Room != "" {
		g.say("At any prompt: help, resign, claim (when kept waiting), fill (open seats, with computers) or quit.")
		return
	}
	g.say("At any prompt: help, hint (again for more), coach, undo, review, map or quit.",
		"All but help and quit mark the game as assisted.")
}

func (g *Game) hint() {
	var hints []game.Hint
	if g.complain(g.watcher.Assist()) || g.snap.Mover == game.Nobody ||
		g.complain(g.session.Search(func() { hints = game.Advise(g.snap.State, g.snap.Mover) })) {
		return
	}
	g.hints = g.sayHint(hints, g.hints)
}

// sayHint gives the step after those given, and returns how many that makes.
func (c *console) sayHint(hints []game.Hint, given int) int {
	if given+1 < len(hints) {
		c.say(hints[given].Text + " (hint again for more)")
		return given + 1
	}
	c.say(hints[len(hints)-1].Text)
	return len(hints)
}

// rate lists every move's rating, if the coach is on.
func (g *Game) rate() {
	state := g.snap.State
	var ratings game.Ratings
	if !g.coaching || g.snap.Mover == game.Nobody || g.complain(g.session.Search(func() { ratings = game.Rate(state, g.snap.Mover) })) {
		return
	}
	for _, rating := range ratings {
		verdict := text.Percent(rating.Score)
		switch state.Basis() {
		case game.Proof:
			verdict = map[float64]string{1: "wins", 0: "loses"}[rating.Score]
		case game.Estimate:
			verdict = fmt.Sprintf("about %.0f%%", 100*rating.Score)
		case game.Odds:
		}
		g.sayf("  %s: %s", state.Describe(rating.Move), verdict)
	}
}

func (g *Game) study(asMap bool) {
	if asMap && !review.HasMap(g.snap.State) {
		g.complain(review.ErrNoMap)
		return
	}
	switch look, err := g.watcher.Review(); {
	case g.complain(err):
	case asMap:
		g.drawMap(look)
	default:
		g.review(look)
	}
}
