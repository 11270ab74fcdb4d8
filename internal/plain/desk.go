package plain

import (
	"fmt"
	"strings"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/text"
)

// desk lists the class afresh after each action. Printing it as it changes would never let a screen reader finish.
func (c *console) desk() error {
	desk := c.visit.Class.Desk()
	if _, err := desk.Look(c.ctx()); err != nil {
		return err
	}
	err := c.repeat(func() []choice {
		overview, err := desk.Look(c.ctx())
		c.sayError(err)
		c.sayf("== Desk %s: %s ==", overview.Name, strings.Join(overview.Summary(), ", "))
		if line := overview.TaskLine(); line != "" {
			c.say(line)
		}
		var choices []choice
		for _, row := range overview.Pupils {
			offer := func() error {
				return c.choose(append([]choice{back}, c.actionChoices(menu.PupilActions(c.visit, &overview, row))...)...)
			}
			choices = append(choices, choice{label: pupilLine(row), do: offer})
		}
		return append(append(choices, c.deskReports(&overview)...), c.actionChoices(menu.DeskActions(c.visit, &overview))...)
	})
	if err != nil || c.activity.Words != "" {
		return err
	}
	return c.mainMenu() // a teacher who came straight here has a menu too
}

func (c *console) actionChoices(actions []menu.Action) []choice {
	var choices []choice
	for _, action := range actions {
		choices = append(choices, byWord(action.Word, text.Capital(action.Label), func() error { return c.follow(action.Do(c.ctx())) }))
	}
	return choices
}

func pupilLine(row class.Row) string {
	parts := []string{"away"}
	switch {
	case row.Waiting && row.Here:
		parts = []string{row.Doing, "waiting"}
	case row.Here:
		parts = []string{row.Doing, "still for " + row.Since()}
	}
	if row.Mistakes > 0 {
		parts = append(parts, text.Count(row.Mistakes, "mistake"))
	}
	if row.Status != "" {
		parts = append(parts, "task "+string(row.Status))
	}
	return row.Name + ": " + strings.Join(parts, "; ")
}

// deskReports are the screen's other panes. Each looks afresh, as the prompt may have waited for long.
func (c *console) deskReports(offered *class.Overview) []choice {
	report := func(word menu.Word, label string, say func(*class.Overview) error) choice {
		return byWord(word, label, func() error {
			overview, err := c.visit.Class.Desk().Look(c.ctx())
			if err != nil {
				return err
			}
			return say(&overview)
		})
	}
	choices := []choice{byWord("look", "Look again", back.do)}
	if offered.Vote != nil {
		choices = append(choices, report("votes", "The votes", c.sayVotes))
	}
	if offered.Standings != nil {
		choices = append(choices, report("standings", "The standings", func(o *class.Overview) error {
			c.sayStandings(o.Standings)
			return nil
		}))
	}
	return append(choices, report("marks", "The marks", c.sayMarks), byWord("address", "How pupils come in", c.sayAddresses))
}

func (c *console) sayVotes(o *class.Overview) error {
	if o.Vote == nil {
		return nil
	}
	c.sayf("%d of %d have voted on every heap.", o.Vote.Complete, len(o.Pupils))
	for i, heap := range o.Vote.Heaps {
		line := fmt.Sprintf("Heap %d: %d hot, %d cold.", i+1, heap.Hot, heap.Cold)
		if heap.IsCold {
			line += " It is cold."
		} else if o.Vote.Revealed {
			line += " It is hot."
		}
		c.say(line)
	}
	return nil
}

func (c *console) sayMarks(o *class.Overview) error {
	marks, err := c.visit.Class.Desk().Marks(c.ctx())
	if err == nil && len(marks) == 0 {
		c.say("There are no marks yet.")
	}
	_, byPupil := menu.MarkGrid(marks)
	for _, row := range o.Pupils {
		for _, mark := range byPupil[row.ID] {
			c.sayf("%s, task %d: %s.", row.Name, mark.Task, mark.Brief())
		}
	}
	return err
}

func (c *console) sayAddresses() error {
	addresses, err := c.visit.Addresses(c.ctx())
	if err == nil {
		c.say(class.WaysIn(addresses, "YOUR-CODE")...)
	}
	return err
}
