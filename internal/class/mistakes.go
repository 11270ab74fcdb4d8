package class

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/model"
)

// gameSeen is a pupil's game as far as a desk has graded it.
type gameSeen struct {
	id           model.GameID
	turns, undos int
	choices      review.Choices
	// title and rivals say what it is. Rivals are people, whose names may have to be hidden.
	title, rivals string
	waiting       bool
}

// gradeNewMoves is done only for a desk that is looking, so a class without one costs no grading.
func (d *Desk) gradeNewMoves(ctx context.Context) error {
	stale := map[model.Identity]pupil{}
	err := d.in(func(room *classroom) {
		for identity, p := range room.pupils {
			if p.stale && p.game != 0 {
				stale[identity] = *p
			}
			p.stale = false
		}
	})
	for identity, p := range stale {
		g, gone := d.school.games.Game(ctx, p.game)
		if gone != nil { // it was left before its first move
			continue
		}
		seen := p.seen
		err = d.school.games.Search(ctx, func() { seen = seen.after(&g, g.Seats.Of(identity)) })
		d.school.in(d.class, func(room *classroom) { room.pupil(identity).seen = seen })
	}
	return err
}

// after grades only the turns that are new.
func (s gameSeen) after(g *model.Game, seat game.Seat) gameSeen {
	if s.id != g.ID || s.undos != g.Undos || s.turns > len(g.Turns) {
		s = gameSeen{id: g.ID, undos: g.Undos}
	}
	for ; s.turns < len(g.Turns); s.turns++ {
		s.choices = s.choices.With(g.Turns[s.turns], seat)
	}
	s.title = catalog.TitleAt(g.Setup.Game(), g.Stage, g.Tour)
	switch {
	case g.Task != 0:
		s.title = fmt.Sprint("Task ", g.Task)
	case g.Fixture != 0:
		s.title = fmt.Sprint("Game ", g.Fixture.Leg()+1)
	}
	s.rivals = ""
	switch {
	case g.Ended() && seat != game.Nobody:
		s.title += ", " + string(g.Status(seat))
	case g.Room != "":
		s.rivals = strings.Join(g.Seats.Names(seat), ", ")
	default:
		s.title += fmt.Sprint(", ", catalog.Find(g.Setup.Game()).TurnWord(), " ", len(g.Turns)+1)
	}
	s.waiting = g.InOpenRoom() && !slices.Contains(g.Due(), seat)
	return s
}
