package ui

import (
	"fmt"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/player/tour"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

func (c *careerView) page() page {
	about := fmt.Sprintf("A win opens the next beach. Every castle that you finish here counts toward your skill, "+
		"and each level of skill adds %d%% to your building in the career.", catalog.SkillBonus(2))
	p := page{
		title:  "Beach career",
		status: text.Count(c.career.Castles, "castle") + " finished",
		body:   c.body,
		keys:   []key.Binding{keys.As(keys.UpDown, "beach"), keys.As(keys.Enter, "play"), keys.Back},
		about:  append([]string{about}, catalog.RulesAt(catalog.CareerGame, c.stage)...),
	}
	if c.onTour() {
		p.message = message{text: tour.Pitch}
		p.about = tour.Rules
	} else {
		p.message = message{text: catalog.Stages[c.stage-1].Lesson}
	}
	if c.isChampion() {
		p.status = catalog.Champion + " · " + p.status
		p.keys = append(p.keys, keys.As(keys.Next, "the ending"))
	}
	return p
}

func (c *careerView) body(a draw.Area) {
	rows := len(catalog.Stages) + 2
	picture := previewOf(catalog.CareerGame, c.stage)
	if c.window.Wide() {
		a = c.underPicture(a, rows, picture)
		c.skillPanel(a.TakeRight(max(26, a.W/4)))
		a.TakeRight(1)
	} else {
		a = c.underPicture(a, rows+1, picture)
		drawSkill(a.TakeBottom(1).Inset(1, 0), c.career.Skill())
	}
	c.stagesTable(a.PaddedPanel(rows))
}

func (c *careerView) stagesTable(a draw.Area) {
	t := a.Theme
	columns := []draw.Column{{Width: 2}, {Title: "Beach", Width: 18}, {Title: "New"}}
	if a.W >= 48 {
		columns[2].Width = 11 + (a.W-48)/4
		columns[1].Width += (a.W - 48) / 4
		columns = append(columns, draw.Column{Title: "Against"})
	}
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		if i == len(catalog.Stages) {
			return c.tourRow(t), draw.RowTarget(i)
		}
		stage := catalog.Stages[i]
		mark := t.Accent.Of("●")
		title := t.Plain.Of(stage.Title)
		switch {
		case i < c.career.Beaten:
			mark = t.Good.Of("✓")
		case i >= catalog.FurthestStage(c.career):
			mark = t.Muted.Of("○")
			title.Ink = t.Muted
		}
		against := catalog.OpponentAt(stage.Level).Name
		if stage.Setup.Builders > 2 {
			against += fmt.Sprintf(" and %d more", stage.Setup.Builders-2)
		}
		return draw.Cells{mark, title, t.Muted.Of(stage.Idea), t.Muted.Of(against)}, draw.RowTarget(i)
	}
	a.Table(draw.Table{Columns: columns, Rows: len(catalog.Stages) + 1, Cursor: c.stage - 1, Row: row})
}

func (c *careerView) tourRow(t *draw.Theme) draw.Cells {
	tours := c.visit.Account.Profile().Tours
	state := "all comers"
	switch {
	case tour.Of(tours.Latest).UnderWay():
		state = "under way"
	case len(tours.Best) > 0:
		state = fmt.Sprint("best ", tours.Best[0].Points)
	}
	return draw.Cells{t.Title.Of("★"), t.Plain.Of(tour.Title), t.Muted.Of("prizes"), t.Muted.Of(state)}
}

func (c *careerView) skillPanel(a draw.Area) {
	t := a.Theme
	skill := c.career.Skill()
	a = a.PaddedPanel(7)
	a.Write(0, 0, t.Title.Of(fmt.Sprint("Skill ", skill.Level)))
	a.WriteRight(0, t.Plain.Of(fmt.Sprintf("building +%d%%", catalog.SkillBonus(skill.Level))))
	drawSkillMeter(a.Row(1), skill)
	y := a.Paragraph(2, t.Muted.Of(text.Sentence(skill.Outlook())))
	next := catalog.SkilledTools(skill.Level + 1)
	tools := a.Part(0, max(y, a.H-len(next)), a.W, a.H)
	for i, tool := range catalog.SkilledTools(skill.Level) {
		tools.Write(0, i, t.Muted.Of(tool.Name))
		tools.Write(7, i, t.Plain.Of(draw.PadLeft(tool.Feet, 5)))
		if skill.Needed > 0 {
			tools.Write(12, i, t.Muted.Of(" → "), t.Good.Of(draw.PadLeft(next[i].Feet, 5)))
		}
	}
}

// drawSkill puts the level, its meter and, if there is room, the way to the next on one row.
func drawSkill(a draw.Area, skill model.Skill) {
	const meterWidth = 10
	t := a.Theme
	a.TakeLeft(a.Write(0, 0, t.Bold.Of(fmt.Sprint("Skill ", skill.Level, " "))))
	drawSkillMeter(a.TakeLeft(draw.Clamp(a.W-len(skill.Outlook())-1, meterWidth/2, meterWidth)), skill)
	a.Write(1, 0, t.Muted.Of(draw.FirstFitting(a.W-1, skill.Outlook())))
}

func drawSkillMeter(a draw.Area, skill model.Skill) {
	if skill.Needed == 0 {
		a.Meter(0, 1, 1)
	} else {
		a.Meter(0, skill.Done, skill.Needed)
	}
}
