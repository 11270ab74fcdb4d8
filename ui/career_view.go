package ui

import (
	"context"
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// careerView is the list of beaches.
type careerView struct {
	*app
	career model.Career
	stage  int // counted from 1
}

type careerLoaded struct{ career model.Career }

func newCareerView(a *app) *careerView {
	c := &careerView{app: a}
	c.setCareer(a.visit.Account.Profile().Career)
	return c
}

// loadCareer sends a view the career with every game that has been finished.
func (a *app) loadCareer(to view) tea.Cmd {
	v := a.visit
	return a.await(to, func(ctx context.Context) tea.Msg { return careerLoaded{v.Career(ctx)} })
}

func (a *app) startStage(stage int) tea.Cmd {
	games := a.visit.Games
	return a.openGame(func(ctx context.Context) (*match.Handle, error) { return games.StartStage(ctx, stage) })
}

func (c *careerView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		return c.loadCareer(c)
	case careerLoaded:
		c.setCareer(msg.career)
	case tea.KeyPressMsg:
		return c.press(msg)
	}
	return nil
}

func (c *careerView) setCareer(career model.Career) {
	c.career = career
	c.stage = catalog.FurthestStage(career)
}

func (c *careerView) press(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, keys.UpDown):
		_, dy := keys.Direction(press)
		c.stage = draw.Clamp(c.stage+dy, 1, len(catalog.Stages))
		return nil
	case key.Matches(press, keys.Enter):
		return c.startStage(c.stage)
	}
	return c.commonKey(press)
}

func (c *careerView) page() page {
	const about = "A win opens the next beach. Every castle that you finish here counts toward your skill, " +
		"and each level of skill adds 2% to your building in the career."
	return page{
		title:   "Beach career",
		status:  text.Count(c.career.Castles, "castle") + " finished",
		body:    c.body,
		message: message{text: catalog.Stages[c.stage-1].Lesson},
		keys:    []key.Binding{keys.As(keys.UpDown, "beach"), keys.As(keys.Enter, "play"), keys.Back},
		about:   append([]string{about}, catalog.Find(catalog.CareerGame).Rules...),
	}
}

func (c *careerView) body(at draw.Size) []string {
	t := c.theme
	stages := make([]string, len(catalog.Stages))
	for i := range stages {
		stages[i] = c.stageLine(i+1, at.W)
	}
	skill := "  " + skillLine(t, c.career.Skill(), draw.Clamp(at.W-50, 8, 24))
	if draw.Width(skill) > at.W {
		skill = "  " + skillBar(t, c.career.Skill(), 20)
	}
	if c.window.Compact() {
		return append([]string{skill}, draw.Around(stages, c.stage-1, at.H-1)...)
	}
	lines := append([]string{"", skill, ""}, stages...)
	spare := at.H - len(lines) - 1
	if spare < 7 {
		return lines
	}
	return slices.Concat(lines, []string{""}, board.New(catalog.CareerGame).Preview(t, at.WithHeight(min(spare, 16))))
}

func (c *careerView) stageLine(number, w int) string {
	t := c.theme
	stage := catalog.Stages[number-1]
	title := t.Accent.Paint("●") + " " + stage.Title
	switch {
	case number <= c.career.Beaten:
		title = t.Good.Paint("✓") + " " + stage.Title
	case number > catalog.FurthestStage(c.career):
		title = t.Faint.Paint("○ " + stage.Title)
	}
	line := draw.Pad(t.Pointer(number == c.stage, "")+title, 23) + t.Muted.Paint(draw.Pad(stage.Idea, 13))
	if w >= 58 {
		line += t.Muted.Paint(fmt.Sprintf("%s, level %d", text.Count(stage.Setup.Builders-1, "rival"), stage.Level))
	}
	return line
}

func skillBar(t *draw.Theme, skill model.Skill, w int) string {
	label := t.Bold.Paint(fmt.Sprint("Skill ", skill.Level, " "))
	if skill.Needed == 0 {
		return label + t.Meter(t.Hue(0).Bright, 1, 1, w)
	}
	return label + t.Meter(t.Hue(0).Bright, skill.Done, skill.Needed, w)
}

func skillLine(t *draw.Theme, skill model.Skill, w int) string {
	return skillBar(t, skill, w) + " " + skill.Outlook()
}
