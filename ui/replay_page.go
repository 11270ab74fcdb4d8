package ui

import (
	"fmt"
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

func (r *replayView) scene() scene.Scene {
	s := scene.Scene{
		Window: r.window,
		Place:  art.PlaceOf(r.past.Stage),
		Setup:  r.past.Setup,
		State:  r.past.Now,
		Turns:  r.past.Turns[:r.step],
		Cast:   r.past.Cast,
		Seat:   r.past.Seat,
	}
	if r.atEnd() {
		s.Notice = draw.Notice{Headline: r.past.Result, Detail: r.past.Why}.Draw
	} else {
		s.State = r.past.Turns[r.step].Before
	}
	if r.report != nil {
		s.Panel = r.panel
	}
	if r.showsGrade() {
		grade := r.report.Grades[r.step]
		s.Seat = grade.Seat
		s.Pointing = true
		s.Choosing = true
		s.Ratings = grade.Ratings
	}
	return s
}

func (r *replayView) page() page {
	s := r.scene()
	p := page{
		title:   "Replay",
		status:  catalog.TitleAt(r.past.Setup.Game(), r.past.Stage, r.past.Tour) + " · " + r.place(),
		body:    func(a draw.Area) { r.body(s, a) },
		message: r.message(s),
		keys:    r.keys(),
		about:   []string{"Step through the game one " + r.past.TurnWord() + " at a time."},
	}
	if r.graded {
		p.title = "Review"
		p.about = []string{
			"The chart shows who was winning before each " + r.past.TurnWord() + ". Picks are graded by the chance they gave up, never by the roll. " +
				r.past.Now.Basis().String(),
			"Accuracy is how much of the chance at stake your moves kept.",
			"Trying again starts a copy of the game from the position shown, marked as assisted.",
		}
	}
	return p
}

// place is the turn just played in a replay, and the one about to be played in a review.
func (r *replayView) place() string {
	turn := r.step
	switch {
	case r.graded && r.atEnd():
		return "the end"
	case r.graded:
		turn++
	}
	return fmt.Sprintf("%s %d of %d", r.past.TurnWord(), turn, len(r.past.Turns))
}

func (r *replayView) keys() []key.Binding {
	bindings := []key.Binding{keys.As(keys.LeftRight, "step"), keys.Review}
	if r.graded {
		bindings[1] = keys.TryAgain
	}
	if _, taught := r.lesson(); taught {
		bindings = append(bindings, keys.Lesson)
	}
	if r.hasSlip() {
		bindings = append(bindings, keys.WorstMove)
	}
	if r.hasMap() {
		bindings = append(bindings, keys.Map)
	}
	return append(bindings, keys.Back, keys.Group("home end", "first, last", keys.First, keys.Last))
}

// body puts a one-line chart above the board if there is no side panel for it.
func (r *replayView) body(s scene.Scene, a draw.Area) {
	if r.report != nil && !r.window.Wide() {
		r.axis(a.TakeTop(1).Inset(1, 0))
	}
	r.board.Draw(s, a)
}

func (r *replayView) message(s scene.Scene) message {
	switch {
	case r.refusal != nil:
		return errorMessage(r.refusal)
	case r.graded && r.report == nil:
		return message{text: "Grading the game…"}
	case r.showsGrade():
		m := message{text: r.report.Story(r.step) + " " + r.report.Verdict(r.step)}
		if r.window.Compact() {
			m.text = r.report.Verdict(r.step)
		}
		if lesson, taught := r.lesson(); taught && !r.window.Compact() {
			m.text += " Lesson: " + lesson.Title + " (" + keys.Lesson.Help().Key + ")."
		}
		if r.report.Slip(r.step) {
			m.tone = draw.Trouble
		}
		return m
	case r.report != nil:
		return message{text: strings.Join(r.report.Summary(), " ")}
	}
	return message{text: r.board.News(s)}
}

func (r *replayView) panel(a draw.Area) {
	t := a.Theme
	a = a.PaddedPanel(14)
	heading := a.TakeTop(1)
	heading.Write(0, 0, t.Muted.Of(draw.Shorten("Chance for "+r.past.Cast.Object(r.past.Seat), a.W-5)))
	heading.WriteRight(0, t.Bold.Of(fmt.Sprintf("%.0f%%", 100*r.report.Outlook[r.step])))
	r.chart(a.TakeTop(draw.Clamp(a.H/3, 2, 10)))
	r.axis(a.TakeTop(1))
	y := 0
	for _, sentence := range r.report.Summary() {
		y = a.Paragraph(y, t.Plain.Of(sentence)) + min(a.H/12, 1)
	}
}

// stepColumn is the part of a chart that stands for one step. A click there goes to it.
func (r *replayView) stepColumn(a draw.Area, step int) draw.Area {
	steps := len(r.report.Outlook)
	left := step * a.W / steps
	column := a.Part(left, 0, max((step+1)*a.W/steps-left, 1), a.H)
	column.Clickable(draw.RowTarget(step))
	return column
}

func (r *replayView) outlookHue(t *draw.Theme, step int) draw.Hue {
	if r.report.Outlook[step] < 1/float64(r.past.Setup.Seats()) {
		return t.Hue(1)
	}
	return t.Hue(2)
}

// chart draws the outlook as columns.
func (r *replayView) chart(a draw.Area) {
	for step, score := range r.report.Outlook {
		column := r.stepColumn(a, step)
		column.Fill(a.Theme.Raised)
		color := r.outlookHue(a.Theme, step).Paint
		if step == r.step {
			color = color.Lighter(45)
		}
		c := column.Canvas()
		height := max(int(score*float64(c.H)+0.5), 1)
		c.Box(0, c.H-height, c.W, height, color)
	}
}

// axis has a mark under this step and a cross under the worst. It is thick where the seat was winning.
func (r *replayView) axis(a draw.Area) {
	t := a.Theme
	for step := range r.report.Outlook {
		column := r.stepColumn(a, step)
		line := "─"
		if r.outlookHue(t, step) == t.Hue(2) {
			line = "━"
		}
		column.Write(0, 0, r.outlookHue(t, step).Ink.Times(line, column.W))
	}
	if r.hasSlip() {
		r.stepColumn(a, r.report.TurningPoint()).WriteCentred(0, t.Bad.Bold().Of("✗"))
	}
	r.stepColumn(a, r.step).WriteCentred(0, t.Accent.Bold().Of("▲"))
}
