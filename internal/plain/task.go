package plain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/text"
)

// showTask tells all that the screen would draw of a task that is waiting for an answer.
func (c *console) showTask(task learn.View) {
	if chart := task.Chart.Words(); chart != "" && len(task.Turns) < 2 {
		c.say(chart)
	}
	c.say(task.Position...)
	if task.OwnChart {
		c.say(lookUpValues(task.State)...)
	}
	c.say(task.Prompt)
}

// tellTask says what came of the last answer.
func (c *console) tellTask(task learn.View) {
	if task.Histogram != nil && task.Histogram.Caption != "" {
		c.sayHistogram(*task.Histogram)
	}
	if task.Feedback != "" {
		c.say(task.Feedback)
	}
}

func (c *console) turnOf(task learn.View, command commandHandler) Turn {
	ask := func(prompt string, accept func(string) error) error {
		return c.askUntilAccepted(prompt, accept, command)
	}
	return Turn{State: task.State, Mover: task.Seat, Cast: task.Cast(), Say: c.say, Ask: ask}
}

// askTask asks for a move or a choice.
func (c *console) askTask(task learn.View, command commandHandler) (learn.Answer, error) {
	if task.Choices == nil {
		turn := c.turnOf(task, command)
		turn.Brief = true
		move, err := Wordings[task.Setup.Game()].Ask(turn)
		return learn.Answer{Move: move}, err
	}
	if len(task.Choices) == 1 {
		_, err := c.read("Press enter to " + task.Choices[0] + ".")
		return learn.Answer{}, err
	}
	var words []string
	for _, choice := range task.Choices {
		words = append(words, strings.TrimSuffix(strings.Fields(choice)[0], ":"))
	}
	if !slices.Equal(words, task.Choices) {
		c.say(strings.Join(task.Choices, "; "))
	}
	var answer learn.Answer
	err := c.turnOf(task, command).Ask("Type "+text.List(words, "or")+".", func(typed string) (err error) {
		answer.Choice, err = readChoice(words, typed)
		return err
	})
	return answer, err
}

// readChoice takes a choice's first word, with anything after it, or the first letter of that word.
func readChoice(words []string, typed string) (int, error) {
	first, _, _ := strings.Cut(strings.ToLower(typed), " ")
	if n, isNumber := text.Whole(first); isNumber {
		first = fmt.Sprint(n)
	}
	for i, word := range words {
		if _, isNumber := text.Whole(word); first == word || first == word[:1] && !isNumber {
			return i, nil
		}
	}
	return 0, fmt.Errorf("the answer is %s", text.List(words, "or"))
}
