package plain

import (
	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/route"
)

func (c *console) replay(past review.Game) error {
	c.headingOnPage(route.Replay.Title())
	wording := Wordings[past.Setup.Game()]
	start := past.Now
	if len(past.Turns) > 0 {
		start = past.Turns[0].Before
	}
	c.say(wording.Show(start, past.Cast, true)...)
	for _, turn := range past.Turns {
		c.tellTurn(turn, past.Cast, wording)
	}
	c.say(past.Result)
	return nil
}

func (c *console) review(past review.Game) error {
	report, err := c.visit.Games.Grade(c.ctx(), past)
	if err != nil {
		return err
	}
	c.headingOnPage(route.Review.Title())
	c.sayChances(report)
	c.say(past.Result + " " + past.Why)
	c.say(report.Summary()...)
	turn := report.TurningPoint()
	if turn < 0 {
		return nil
	}
	if lesson, taught := learn.LessonFor(past.Turns[turn].Before); taught {
		c.sayf("The lesson on that is %s: learn %s", lesson.Title, lesson.Name)
	}
	if past.ID.Stored() && !c.visit.Online {
		c.sayf("Try again from there with: recess resume %d --from %d", past.ID, turn+1)
	}
	return nil
}
