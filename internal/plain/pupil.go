package plain

import (
	"errors"
	"fmt"
	"strings"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
)

// obeyTeacher tells a pupil their class's news, and takes them to whatever they are called to. That is
// played in the middle of the prompt that it interrupts, so nothing that they were doing is lost.
// It reports whether it printed anything.
func (c *console) obeyTeacher() (spoke bool, err error) {
	was := c.classState
	c.classState = c.visit.Class.State()
	if news := c.classState.News(was); news != "" {
		c.say("", news)
		spoke = true
	}
	for call, called := c.visit.Class.TakeCall(); called; call, called = c.visit.Class.TakeCall() {
		if call.Room != "" && call.Room == c.inRoom {
			continue
		}
		c.say("", call.Words())
		if err := c.answerCall(call); errors.Is(err, errLeft) {
			return true, err
		}
		if c.visit.Class.Seat().Room == "" {
			c.say("Back to what you were doing.")
		}
		spoke = true
	}
	return spoke, nil
}

// heldUp drops a line that is typed during a pause, and says so. Leaving is always allowed.
func (c *console) heldUp(typed line) bool {
	if !c.visit.Class.Rules().Paused || typed.ended || strings.EqualFold(typed.text, "quit") {
		return false
	}
	c.sayError(model.ErrPaused)
	return true
}

func (c *console) answerCall(call class.Call) error {
	bulletin, secret := c.bulletin, c.secret
	c.bulletin, c.secret = nil, false
	defer func() { c.bulletin, c.secret = bulletin, secret }()
	opening, err := c.visit.Answer(c.ctx(), call)
	if err == nil {
		err = c.open(opening)
	}
	if !errors.Is(err, errLeft) {
		c.sayError(err)
	}
	return err
}

// doing tells the desk what is open until the returned function is called.
func (c *console) doing(what class.Activity) (done func()) {
	was := c.activity
	c.activity = what
	c.visit.Class.Doing(what)
	return func() {
		c.activity = was
		c.visit.Class.Doing(was)
	}
}

// pageTitles are for the desk.
var pageTitles = map[session.Page]string{
	session.TourPage:        "Beach tour",
	session.LearnPage:       "Learn",
	session.DailyPage:       "Daily",
	session.DailyPuzzlePage: "Daily puzzle",
	session.PuzzlePage:      "Puzzle",
	session.PuzzlesPage:     "Puzzle",
	session.WorkshopPage:    "Workshop",
	session.StandingsPage:   "Tournament",
}

func (c *console) sayStandings(standings *class.Standings) {
	if standings == nil {
		c.say("There has been no tournament.")
		return
	}
	c.say(standings.Line())
	for _, p := range standings.Places {
		points := fmt.Sprint(p.Points, " points") // it can have a half
		if p.Points == 1 {
			points = "1 point"
		}
		c.sayf("%d. %s: %s, rivals %v. This round: %s.", p.Place, p.Name, points, p.Rivals, standings.RoundOf(p.Player))
	}
}
