package plain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/menu/column"
	"github.com/recess/recess/internal/text"
)

// desk lists the class afresh after each action, because a screen reader could never finish a list
// that was printed whenever it changed. If the route names a pane, that pane's report comes first.
func (c *console) desk(pane string) error {
	desk := c.visit.Class.Desk()
	first, err := desk.Look(c.ctx())
	if err != nil {
		return err
	}
	for _, report := range c.deskReports(&first) {
		if string(report.word) == pane {
			c.sayError(report.do())
		}
	}
	return c.repeat(func() []choice {
		overview, err := desk.Look(c.ctx())
		if err != nil {
			c.sayError(err)
			return nil
		}
		c.heading("Desk %s: %s", overview.Name, strings.Join(overview.Summary(), ", "))
		if line := overview.TaskLine(); line != "" {
			c.say(line)
		}
		var choices []choice
		for _, row := range overview.Pupils {
			offer := func() error {
				return c.choose(append([]choice{back}, c.actionChoices(c.menus.PupilActions(&overview, row))...)...)
			}
			choices = append(choices, choice{label: pupilLine(&overview, row), do: offer})
		}
		return slices.Concat(choices, c.deskReports(&overview), c.actionChoices(c.menus.DeskActions(&overview)))
	})
}

func (c *console) actionChoices(actions []menu.Action) []choice {
	var choices []choice
	for _, action := range actions {
		choices = append(choices, byWord(action.Word, text.Capital(action.Label), func() error { return c.follow(action.Do(c.ctx())) }))
	}
	return choices
}

func pupilLine(o *class.Overview, row class.Row) string {
	var parts []string
	for _, shown := range column.All {
		if words := shown.Cell(row).Words; words != "" && shown.Title(o) != "" {
			parts = append(parts, words)
		}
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
		choices = append(choices, report("standings", "The standings", func(o *class.Overview) error { return c.sayStandings(o.Standings) }))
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
