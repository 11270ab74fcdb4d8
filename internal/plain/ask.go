package plain

import (
	"errors"
	"strings"
)

// commandHandler does a command, and reports whether the line was one.
type commandHandler func(typed string) (known bool, err error)

// askUntilAccepted prompts until accept takes an answer. An answer is tried
// before the commands are, because a kit may have a tool called "map".
func (c *console) askUntilAccepted(prompt string, accept func(string) error, command commandHandler) error {
	for {
		typed, err := c.readText(prompt)
		if err != nil {
			return err
		}
		refusal := accept(typed)
		if refusal == nil {
			return nil
		}
		if strings.EqualFold(typed, menuWord) {
			return errToMenu
		}
		known, err := command(typed)
		if err != nil {
			return err
		}
		if !known {
			c.explain(refusal)
		}
	}
}

// listing is an answer that is no move, but lines to print before asking again.
type listing []string

func (l listing) Error() string { return strings.Join(l, "\n") }

func (c *console) explain(refusal error) {
	if lines, ok := errors.AsType[listing](refusal); ok {
		c.say(lines...)
		return
	}
	c.sayError(refusal)
}
