package ui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/text"
)

// career is the list of beaches.
type career struct {
	*app
	progress catalog.Career
	stage    int // from 1
	note     message
}

func newCareer(a *app) *career { return &career{app: a} }

func (c *career) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		c.progress = c.session.Profile().Career
		c.stage = c.progress.Furthest()
	case tea.KeyPressMsg:
		c.note = message{}
		if _, dy, arrow := direction(msg.String()); arrow {
			c.stage = clamp(c.stage+dy, 1, len(catalog.Stages))
		} else if msg.String() != "enter" {
			return c.everywhere(msg.String())
		} else {
			watcher, err := c.session.StartStage(c.stage)
			return c.play(watcher, err, &c.note)
		}
	}
	return nil
}

func (c *career) page() page {
	p := page{
		title: "Beach career", status: text.Count(c.progress.Castles, "castle") + " finished",
		body: c.body, message: c.note, keys: []key{{"↑↓", "beach"}, {"enter", "play"}, {"esc", "back"}},
		about: append([]string{
			"A win opens the next beach. Every castle that you finish here counts toward your skill, and each level of skill adds 2% to your building in the career.",
		}, catalog.Find(beach.Name).Rules...),
	}
	if p.message.text == "" {
		p.message.text = catalog.Stages[c.stage-1].Lesson
	}
	return p
}

func (c *career) body(at size) []string {
	t := c.theme
	var lines []string
	for i, stage := range catalog.Stages {
		mark, with := t.accent.paint("●"), t.plain
		if i < c.progress.Beaten {
			mark = t.good.paint("✓")
		} else if i >= c.progress.Furthest() {
			mark, with = t.faint.paint("○"), t.faint
		}
		line := pad(t.pointer(i+1 == c.stage, "")+mark+" "+with.paint(stage.Title), 23) + t.muted.paint(pad(stage.Idea, 13))
		if at.w >= 58 {
			line += t.muted.paint(fmt.Sprintf("%s, level %d", text.Count(stage.Setup.Builders-1, "rival"), stage.Level))
		}
		lines = append(lines, line)
	}
	skill := "  " + t.skillLine(c.progress, clamp(at.w-50, 8, 24))
	if width(skill) > at.w {
		skill = "  " + t.skillBar(c.progress, 20)
	}
	if c.window.compact() {
		return append([]string{skill}, around(lines, c.stage-1, at.h-1)...)
	}
	lines = append([]string{"", skill, ""}, lines...)
	if art := at.h - len(lines) - 1; art >= 7 {
		lines = append(append(lines, ""), t.picture(beach.Name, size{at.w, min(art, 16)})...)
	}
	return lines
}

func (t *theme) skillBar(progress catalog.Career, w int) string {
	level, done, needed := progress.Skill()
	if needed == 0 {
		done, needed = 1, 1
	}
	return t.bold.paint(fmt.Sprint("Skill ", level, " ")) + t.meter(t.hue(0).bright, done, needed, w)
}

func (t *theme) skillLine(progress catalog.Career, w int) string {
	return t.skillBar(progress, w) + " " + progress.Outlook()
}
