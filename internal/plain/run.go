package plain

import (
	"bufio"
	"errors"
	"time"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
)

// Run plays a visit through: its opening if it has one, and otherwise the menu. Leaving is not an error.
func Run(v *session.Visit, terminal Terminal) error {
	c := &console{Terminal: terminal, visit: v, in: bufio.NewReaderSize(terminal.In, maxLine)}
	if notice := menu.GuestNotice(v); notice != "" {
		c.say(notice)
	}
	err := c.open(v.Opening)
	if errors.Is(err, errLeftRoom) || c.ThenMenu && v.Opening != (session.Opening{}) && !errors.Is(err, errLeft) {
		if c.ThenMenu {
			c.sayError(err)
		}
		err = c.mainMenu()
	}
	if errors.Is(err, errLeft) || c.ctx().Err() != nil {
		err = nil
	}
	return errors.Join(err, c.broken)
}

func (c *console) open(opening session.Opening) error {
	switch {
	case opening.Game != nil:
		return c.playOnce(opening.Game)
	case opening.Page != 0:
		return c.openPage(opening.Page)
	case opening.Lesson != nil:
		return c.lesson(*opening.Lesson)
	case opening.Bench != nil:
		return c.workshop(opening.Bench)
	case opening.Review != nil:
		return c.review(*opening.Review)
	case opening.Replay != nil:
		c.replay(*opening.Replay)
		return nil
	case opening.FullRoom != nil:
		return c.rejoin(*opening.FullRoom)
	}
	return c.mainMenu()
}

func (c *console) openPage(page session.Page) error {
	if err := c.visit.CheckPage(page); err != nil {
		return err
	}
	if page == session.DeskPage {
		return c.desk()
	}
	defer c.doing(class.Activity{Words: pageTitles[page]})()
	switch page {
	case session.StandingsPage:
		c.sayStandings(c.visit.Class.Standings())
		return nil
	case session.TourPage:
		return c.playTour()
	case session.LearnPage:
		return c.lessons()
	case session.DailyPage:
		return c.daily()
	case session.DailyPuzzlePage:
		return c.firstMovePuzzle(learn.DailyPuzzle(c.visit.Learner, model.DateOf(time.Now())))
	case session.PuzzlePage:
		return c.firstMovePuzzle(learn.NextOfHeaps(c.visit.Learner))
	case session.PuzzlesPage:
		return c.puzzles()
	case session.WorkshopPage, session.DeskPage:
	}
	return c.kits()
}

func (c *console) playOnce(handle *match.Handle) error {
	defer handle.Close()
	return c.play(handle)
}

// rejoin asks a guest for their return code. If they leave instead, the room's refusal stands.
func (c *console) rejoin(refusal match.FullError) error {
	for {
		outcome, err := c.fillIn(menu.RejoinForm(c.visit, refusal.Room))
		switch {
		case err == nil && outcome.Game == nil: // the code was a class's, which cannot see that room
			c.take(&outcome)
			return c.mainMenu()
		case err == nil:
			c.take(&outcome)
			return c.playOnce(outcome.Game)
		case errors.Is(err, errLeft):
			return refusal
		}
		c.sayError(err)
	}
}
