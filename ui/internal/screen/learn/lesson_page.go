package learn

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
)

func (l *lessonScreen) body(a draw.Area, task learn.View) {
	if a.Window().HasPictures() {
		l.drawLines(&a)
	}
	words := "A wrong answer is played out, so that you can see why."
	if l.run.IsVote() {
		words = "The whole class is voting. The answers come afterwards."
	}
	if l.run.InCheck() {
		words = "This is the check. You may miss one."
	}
	l.board.draw(a, task, teacherPanel(words, task))
}

// drawLines takes the rows for the step's lines from the top of an area.
func (l *lessonScreen) drawLines(from *draw.Area) {
	const usualLines = 3
	t := from.Theme
	lines := l.run.Say()
	if slices.ContainsFunc(lines, func(line string) bool { return draw.Width(line) > from.W-5 }) {
		lines = draw.Wrap(strings.Join(lines, " "), from.W-5)
	}
	gap := from.Window().Gap()
	from.TakeTop(gap)
	rows := max(len(lines), usualLines)
	a := from.TakeTop(rows+2*gap).Inset(1, 0).Card(t.Panel, t.Title.Color).Inset(0, gap)
	for y, line := range lines {
		a.Write(0, y, t.Bold.Of(line))
	}
	if from.Window().H >= 24 {
		from.TakeTop(1)
	}
}

func (l *lessonScreen) passed(a draw.Area) {
	const rows = 6
	t := a.Theme
	picture := func(a draw.Area) {
		scene.Seaside(a, art.Home)
		art.Party{Size: 3, Percent: 100}.PaintSky(a.Canvas())
	}
	a = a.UnderPicture(rows+2, picture).PaddedPanel(rows)
	a.TakeBottom(1).Button(0, 0, "enter "+l.wayOn().Help().Desc, true, draw.KeyTarget(tea.KeyEnter))
	a.Write(0, 0, t.Title.Of("Lesson passed! "), t.Good.Of("✓"))
	a.Paragraph(2, t.Plain.Of(l.run.Lesson.Idea))
}
