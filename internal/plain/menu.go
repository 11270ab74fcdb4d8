package plain

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/text"
)

// choice is one line of a menu.
type choice struct {
	label string
	do    func() error
}

var back = choice{"Back", func() error { return nil }}

// choose lists the choices and does the one that is picked.
func (c *console) choose(choices ...choice) error {
	for i, choice := range choices {
		c.sayf("[%d] %s", i+1, choice.label)
	}
	picked, err := c.number("Which?", len(choices))
	if err != nil {
		return err
	}
	return choices[picked-1].do()
}

// number asks for one from 1 to most, outside a game.
func (c *console) number(question string, most int) (n int, err error) {
	err = c.insist(fmt.Sprintf("%s (1-%d)", question, most), func(typed string) error {
		if n, _ = text.Whole(typed); n < 1 || n > most {
			return fmt.Errorf("a whole number from 1 to %d is needed, or quit", most)
		}
		return nil
	}, func(typed string) (known bool, err error) {
		if known = slices.Contains([]string{"help", "hint", "undo"}, strings.ToLower(typed)); known {
			c.say("Type the number of your choice, or quit. In a game you can also type help, hint and undo.")
		}
		return known, nil
	})
	return n, err
}

func (c *console) menu() error {
	for {
		c.say("== Recess ==")
		err := c.choose(c.mainChoices()...)
		if errors.Is(err, errLeft) {
			return err
		}
		c.complain(err)
	}
}

// mainChoices keeps Continue last, so that the others' numbers never change.
func (c *console) mainChoices() (choices []choice) {
	settings := c.session.Settings()
	for _, entry := range catalog.Games {
		plan := catalog.Usual(entry.Name)
		plan.Level = settings.Level
		choices = append(choices, choice{entry.Title, func() error { return c.sitting(c.session.Start(plan)) }})
	}
	choices = append(choices,
		choice{"Beach career", c.career},
		choice{"Daily puzzle", func() error { return c.puzzle(match.DailyPuzzle(time.Now())) }},
		choice{"Puzzle", func() error { return c.puzzle(c.session.NextPuzzle()) }},
		choice{"History", func() error { return c.history(0) }},
		choice{"Opponent: " + catalog.OpponentAt(settings.Level).Name, c.chooseOpponent},
		choice{"Change your name", c.rename},
	)
	if c.session.Online() {
		choices = append(choices, choice{"Rooms", c.rooms}, choice{"Leaderboard", c.leaderboard})
	}
	if c.session.ReturnCode() != "" {
		choices = append(choices, choice{"Enter a return code", c.returnCode})
	}
	if latest, ok := c.session.Latest(); ok {
		label := fmt.Sprintf("Continue %s, %s", catalog.Find(latest.Game).Title, latest.Describe())
		choices = append(choices, choice{label, func() error { return c.sitting(c.session.Open(latest.ID)) }})
	}
	return choices
}

// sitting plays a game that was opened from a menu, and offers what can follow it.
func (c *console) sitting(watcher *match.Watcher, err error) error {
	for err == nil && watcher != nil {
		played := watcher
		if watcher, err = nil, c.play(played); err == nil {
			err = c.choose(back,
				choice{"Rematch", func() (err error) { watcher, err = played.Rematch(); return err }},
				choice{"Review", func() error { return c.study(played.Review()) }})
		}
		played.Close()
	}
	return err
}

func (c *console) career() error {
	career := c.session.Profile().Career
	c.say(skillLine(career))
	choices := []choice{back}
	for i, stage := range catalog.Stages[:career.Furthest()] {
		choices = append(choices, choice{stage.Title + ": " + stage.Idea, func() error { return c.sitting(c.session.StartStage(i + 1)) }})
	}
	return c.choose(choices...)
}

func (c *console) chooseOpponent() error {
	var choices []choice
	for level := game.MinLevel; level <= game.MaxLevel; level++ {
		opponent := catalog.OpponentAt(level)
		choices = append(choices, choice{opponent.Name + ". " + opponent.Character, func() error {
			return c.session.Configure(func(s *store.Settings) { s.Level = level })
		}})
	}
	return c.choose(choices...)
}

func (c *console) rename() error {
	name, err := c.read("Your name?")
	if err != nil {
		return err
	}
	return c.session.Configure(func(s *store.Settings) { s.Name = name })
}

func (c *console) returnCode() error {
	code, err := c.read("Your return code?")
	if err == nil {
		err = c.session.Return(code)
	}
	if err == nil {
		c.say("Welcome back, " + c.session.Settings().Name + ".")
	}
	return err
}
