package plain

import (
	"cmp"
	"errors"

	"github.com/recess/recess/internal/form"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/text"
)

// runForm fills a form in, and plays any game that it opens.
func (c *console) runForm(f *menu.Form) error {
	outcome, err := c.fillIn(f)
	if err != nil || outcome.Game == nil {
		return err
	}
	return c.playFromMenu(outcome.Game, nil)
}

// fillIn returns the zero outcome if the player goes back.
func (c *console) fillIn(f *menu.Form) (menu.Outcome, error) {
	fill := c.editUntilSubmitted
	if f.Question != "" {
		fill = c.askAndSubmit
	}
	outcome, err := fill(f)
	if confirm := outcome.Confirm; confirm != nil {
		c.say(confirm.Question)
		outcome = menu.Outcome{}
		yes := func() (err error) {
			outcome, err = confirm.Yes(c.ctx())
			return err
		}
		err = c.choose(choice{word: "no", label: "No", do: back.do}, choice{word: "yes", label: "Yes", do: yes})
	}
	if said := cmp.Or(outcome.Welcome, outcome.Notice); said != "" {
		c.say(said)
	}
	return outcome, err
}

func (c *console) askAndSubmit(f *menu.Form) (menu.Outcome, error) {
	if err := c.editText(f.Fields()[0], f.Question); err != nil {
		return menu.Outcome{}, err
	}
	return f.Submit(c.ctx())
}

// editUntilSubmitted lists the fields again after each change, and after a
// refusal, so that nothing has to be typed twice.
func (c *console) editUntilSubmitted(f *menu.Form) (menu.Outcome, error) {
	var outcome menu.Outcome
	done := false
	leave := func() error {
		done = true
		return nil
	}
	submit := func() (err error) {
		outcome, err = f.Submit(c.ctx())
		done = err == nil
		return err
	}
	for !done {
		c.sayf("== %s ==", f.Title)
		choices := []choice{{label: back.label, do: leave}, {label: text.Capital(f.Action), do: submit}}
		for _, field := range f.Fields() {
			choices = append(choices, choice{label: field.Label + ": " + field.Value(), do: func() error { return c.edit(field) }})
		}
		err := c.choose(choices...)
		if errors.Is(err, errLeft) {
			return menu.Outcome{}, err
		}
		c.sayError(err)
	}
	return outcome, nil
}

func (c *console) edit(field form.Field) error {
	c.say(field.About)
	if field.IsText() {
		return c.editText(field, field.Label+"?")
	}
	return c.editChoice(field, field.Choices)
}

func (c *console) editText(field form.Field, question string) error {
	typed, err := c.read(question)
	if err != nil {
		return err
	}
	field.Edit(typed)
	return nil
}

// editChoice lists a field's choices by these labels.
func (c *console) editChoice(field form.Field, labels []string) error {
	choices := make([]choice, len(labels))
	for i, label := range labels {
		choices[i] = choice{label: label, do: func() error {
			field.Choose(i)
			return nil
		}}
	}
	return c.choose(choices...)
}
