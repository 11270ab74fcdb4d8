package ui

import (
	"context"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// careerView is the list of beaches.
type careerView struct {
	*app
	career model.Career
	// stage is counted from 1, and the one after the last is the tour.
	stage int
}

func (c *careerView) onTour() bool { return c.stage > len(catalog.Stages) }

type careerLoaded struct{ career model.Career }

func newCareerView(a *app) *careerView {
	c := &careerView{app: a}
	c.setCareer(a.visit.Account.Profile().Career)
	return c
}

func (c *careerView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		v := c.visit
		return c.await(c, func(ctx context.Context) tea.Msg { return careerLoaded{v.Career(ctx)} })
	case careerLoaded:
		if msg.career != c.career {
			c.setCareer(msg.career)
		}
	case rowClicked:
		c.stage = msg.row + 1
	case tea.KeyPressMsg:
		return c.press(msg)
	}
	return nil
}

func (c *careerView) setCareer(career model.Career) {
	c.career = career
	c.stage = min(career.Beaten, len(catalog.Stages)) + 1
}

func (c *careerView) press(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, keys.UpDown):
		_, dy := keys.Direction(press)
		c.stage = 1 + draw.Cycle(c.stage-1, dy, len(catalog.Stages)+1)
		return nil
	case key.Matches(press, keys.Enter) && c.onTour():
		return c.push(&tourView{app: c.app})
	case key.Matches(press, keys.Enter):
		games := c.visit.Games
		stage := c.stage
		return c.openGame(func(ctx context.Context) (*match.Handle, error) { return games.StartStage(ctx, stage) })
	case key.Matches(press, keys.Next) && c.isChampion():
		return c.push(&finaleView{c.app})
	}
	return c.commonKey(press)
}

func (c *careerView) isChampion() bool { return c.career.Beaten >= len(catalog.Stages) }
