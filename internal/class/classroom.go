package class

import (
	"sync"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
)

// classroom is one class and all that is happening in it. The school's mutex guards it.
type classroom struct {
	// class is replaced, never edited.
	class     model.Class
	attendees map[*Attendee]struct{}
	pupils    map[model.Identity]*pupil
	// legs are the tournament's games. They are read from the store once, and then follow the live games, saved or not.
	legs legs
	// seating is held while the tournament's games are begun and ended. Nothing that a view needs waits for it.
	seating sync.Mutex
	// undo has the teacher's actions, the latest last.
	undo []undoStep
	// changed is closed at the next change. It is nil while no desk is waiting for one.
	changed chan struct{}
}

// pupil is what a teacher sees of one.
type pupil struct {
	// doing is what they have open, unless they are atGame.
	doing string
	// game is the one that they are at, or last were.
	game   model.GameID
	atGame bool
	// lastMove is when their game last moved on or they last answered, or else when they opened what they are doing.
	lastMove time.Time
	// misses counts the wrong answers in what they are doing.
	misses int
	// statuses has their best result so far at each game that was set.
	statuses map[model.TaskNumber]Status
	work     map[model.TaskNumber]model.LessonWork
	// seen is their game as a desk last worked it out, and stale means that it has changed since.
	seen  gameSeen
	stale bool
}

func newClassroom(seats []model.SetSeat) *classroom {
	return &classroom{attendees: map[*Attendee]struct{}{}, pupils: map[model.Identity]*pupil{}, legs: legsOf(seats)}
}

func (c *classroom) pupil(identity model.Identity) *pupil {
	if c.pupils[identity] == nil {
		c.pupils[identity] = &pupil{statuses: map[model.TaskNumber]Status{}, work: map[model.TaskNumber]model.LessonWork{}}
	}
	return c.pupils[identity]
}

// take takes up what the store has, keeping any results that have yet to reach it.
func (c *classroom) take(class model.Class, seats []model.SetSeat) {
	c.class = class
	byID := map[model.PlayerID]*pupil{}
	for _, member := range class.Members {
		p := c.pupil(member.Identity)
		p.addWork(member.Work)
		p.stale = true // a rival may have a new name
		byID[member.ID] = p
	}
	for _, seat := range seats {
		if p := byID[seat.Player]; p != nil {
			p.addStatus(seat.Task, Status(seat.Status))
		}
	}
	c.tellEverybody()
}

func (p *pupil) addWork(work map[model.TaskNumber]model.LessonWork) {
	for task, done := range work {
		p.work[task] = p.work[task].Add(done)
	}
}

func (p *pupil) addStatus(task model.TaskNumber, status Status) {
	if task != 0 && status.beats(p.statuses[task]) {
		p.statuses[task] = status
	}
}

func (p *pupil) statusOf(task model.Task) Status {
	switch {
	case task.Lesson != "":
		return lessonStatus(p.work[task.Number])
	case p.statuses[task.Number] == "":
		return NotStarted
	}
	return p.statuses[task.Number]
}

func (c *classroom) noteEvent(event match.Event) {
	subject := event.About()
	switch event := event.(type) {
	case match.Came:
		p := c.pupil(event.Player)
		p.game = subject.ID
		p.atGame = true
		p.lastMove = time.Now()
		p.stale = true
	case match.Left:
		if p := c.pupil(event.Player); p.game == subject.ID || !p.game.Stored() {
			p.atGame = false
		}
	case match.Moved:
		c.eachPlayer(subject, func(p *pupil, seat game.Seat) {
			p.addStatus(subject.Task, Unfinished)
			if !subject.Seats[seat].Away() { // a game gets its ID with its first move, and may be one that they have gone back to
				p.game = subject.ID
				p.atGame = true
				p.lastMove = time.Now()
			}
		})
	case match.Finished:
		c.eachPlayer(subject, func(p *pupil, seat game.Seat) { p.addStatus(subject.Task, Status(event.Results[seat].Status)) })
		if subject.Fixture != 0 {
			c.legs[subject.Fixture] = leg{finished: true, statuses: [2]model.Status{event.Results[0].Status, event.Results[1].Status}}
			c.tellEverybody()
		}
	}
	c.tellDesks()
}

func (c *classroom) eachPlayer(subject match.Subject, note func(*pupil, game.Seat)) {
	for seat, sitting := range subject.Seats {
		if sitting.Player != "" {
			p := c.pupil(sitting.Player)
			p.stale = true
			note(p, game.Seat(seat))
		}
	}
}

// present has the pupils who have a window open.
func (c *classroom) present() map[model.Identity]bool {
	here := map[model.Identity]bool{}
	for attendee := range c.attendees {
		if attendee.identity.Pupil() {
			here[attendee.identity] = true
		}
	}
	return here
}

func (c *classroom) tellDesks() {
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

func (c *classroom) tellEverybody() {
	c.tellDesks()
	for attendee := range c.attendees {
		attendee.signal()
	}
}
