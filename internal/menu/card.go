package menu

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/player/tour"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/text"
)

// Card is what a finished game came to for its player, besides who won and why.
// Any of its parts may be empty.
type Card struct {
	Accuracy, Luck string
	// Lesson is the review in a sentence, for a game that was not won.
	Lesson string
	Stars  model.Stars
	// Earned says what is new, and Further what would earn more.
	Earned, Further string
	// Cost is what a game that was not won means for a tour.
	Cost string
	// Skill is set in the career.
	Skill *model.Skill
}

// CardFor grades a game that has just ended, which can take a moment. Whatever
// cannot be found out is left off the card: the result stands without it.
func (m *Menus) CardFor(ctx context.Context, handle *match.Handle) Card {
	snap := handle.Snapshot()
	if snap.Seat == game.Nobody || snap.SharedKeyboard || !snap.Winners.Over() {
		return Card{}
	}
	card := Card{Stars: snap.Stars}
	if report, err := m.visit.Grade(ctx, handle); err == nil {
		card.Luck = report.Luck()
		if !snap.Ending.Celebrate && len(snap.Turns) > 0 {
			card.Lesson = report.Summary()[0]
		}
		card.Stars = report.Stars(snap.Stars)
		if accuracy, known := report.Accuracy(); known {
			card.Accuracy = fmt.Sprintf("Accuracy %d%%.", accuracy)
		}
	}
	switch {
	case snap.Stage != 0:
		card.addCareer(m.visit.Career(ctx), snap.Earned)
	case snap.Tour.OnTour():
		card.addTour(ctx, m.visit, snap.Tour)
	case snap.Daily != "":
		if _, err := m.visit.Daily.CatchUp(ctx, snap.Daily); err == nil {
			day := m.visit.Account.Profile().Day(snap.Daily)
			card.Earned = "Your daily's score: " + learn.GameWords(day) + " " + day.Picks
		}
	case card.Stars > 0:
		_ = m.visit.Refresh(ctx) // without it the stars are shown, though not as new
		card.addStars(m.visit.Account.Profile().Ladder.FirstWonIn(snap.ID), snap.Assisted)
	}
	return card
}

func (c *Card) addCareer(career, earned model.Career) {
	before := model.Career{Castles: career.Castles - earned.Castles}
	skill := career.Skill()
	c.Skill = &skill
	if skill.Level > before.Skill().Level {
		c.Earned = fmt.Sprintf("Level up! Skill %d: %s.", skill.Level, catalog.SkillChange(skill.Level))
	}
}

func (c *Card) addTour(ctx context.Context, v *session.Visit, place model.TourPlace) {
	standing, err := v.Touring.Standing(ctx)
	if err != nil || standing.ID != place.Tour || len(standing.Steps) != place.Step+1 || standing.GaveUp {
		return
	}
	step := standing.Steps[place.Step]
	if step.Game == model.Won {
		c.Earned = tour.News(step, standing)
	} else {
		c.Cost = tour.News(step, standing)
	}
}

func (c *Card) addStars(fresh int, assisted bool) {
	if fresh > 0 {
		c.Earned = text.Count(fresh, "new star") + "!"
	}
	switch {
	case c.Stars == model.ForAWin && assisted:
		c.Further = "A win with no help earns a second star."
	case c.Stars == model.ForAWin:
		c.Further = "A second star needs the usual setup and no seed."
	case c.Stars == model.ForNoHelp:
		c.Further = fmt.Sprintf("%d%% accuracy earns a third star.", model.HighAccuracy)
	}
}

// Sentences says all that the card shows.
func (c Card) Sentences() []string {
	lines := []string{c.Accuracy, c.Luck, c.Lesson}
	if c.Stars > 0 {
		lines = append(lines, fmt.Sprintf("That is worth %s of %d.", text.Count(int(c.Stars), "star"), model.MaxStars))
	}
	lines = append(lines, c.Earned, c.Cost, c.Further)
	if c.Skill != nil {
		lines = append(lines, c.Skill.String())
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// Next is the game that a win leads on to.
type Next struct {
	// Name is the name of the next opponent or the next beach.
	Name string
	Play func(context.Context) (*match.Handle, error)
}

// NextAfter returns the next rung of the ladder or the next beach of the career, or false if there is none.
func (m *Menus) NextAfter(handle *match.Handle, snap match.Snapshot) (Next, bool) {
	switch {
	case snap.Earned.Beaten > 0 && !EndsCareer(snap):
		play := func(ctx context.Context) (*match.Handle, error) {
			opened, err := m.visit.Open(ctx, route.Stage.With(strconv.Itoa(snap.Stage+1)))
			return opened.Game, err
		}
		return Next{Name: catalog.Stages[snap.Stage].Title, Play: play}, true
	case snap.Stars > 0 && snap.Room == "" && snap.Task == 0 && snap.Opponent < game.MaxLevel:
		level := snap.Opponent + 1
		play := func(ctx context.Context) (*match.Handle, error) {
			m.visit.Account.Configure(func(s *model.Settings) { s.Level = level })
			return handle.Against(ctx, level)
		}
		return Next{Name: catalog.OpponentAt(level).Name, Play: play}, true
	}
	return Next{}, false
}

// EndsCareer reports whether a game is a win at the last beach.
func EndsCareer(snap match.Snapshot) bool { return snap.Earned.Beaten == len(catalog.Stages) }
