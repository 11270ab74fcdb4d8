package plain

import (
	"bufio"
	"errors"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/visit"
)

// Run plays a visit through: its opening if it has one, and otherwise the menu. Leaving is not an error.
func Run(v *visit.Visit, terminal Terminal) error {
	c := &console{Terminal: terminal, visit: v, in: bufio.NewReaderSize(terminal.In, maxLine)}
	if notice := menu.GuestNotice(v); notice != "" {
		c.say(notice)
	}
	err := c.open(v.Opening)
	if errors.Is(err, errLeftRoom) {
		err = c.mainMenu()
	}
	if errors.Is(err, errLeft) || c.ctx().Err() != nil {
		err = nil
	}
	return errors.Join(err, c.broken)
}

func (c *console) open(opening visit.Opening) error {
	switch {
	case opening.Game != nil:
		return c.playOnce(opening.Game)
	case opening.Puzzle != nil:
		return c.puzzle(opening.Puzzle)
	case opening.Review != nil:
		return c.review(*opening.Review)
	case opening.Replay != nil:
		c.replay(*opening.Replay)
		return nil
	case opening.Tour:
		return c.playTour()
	case opening.FullRoom != nil:
		return c.rejoin(*opening.FullRoom)
	}
	return c.mainMenu()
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
		case err == nil:
			return c.playOnce(outcome.Game)
		case errors.Is(err, errLeft):
			return refusal
		}
		c.sayError(err)
	}
}
