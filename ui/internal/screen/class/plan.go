package class

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
	"github.com/recess/recess/ui/internal/view"
)

// planPane shows what to say and ask in the step that the class is on.
var planPane = &pane{
	name:       "Plan",
	isOffered:  func(o *class.Overview) bool { return o.Plan != nil },
	rows:       func(d *deskScreen) int { return len(d.planParagraphs()) },
	rowWord:    "scroll",
	hasOwnRows: true,
	actions:    (*deskScreen).planActions,
	draw:       (*deskScreen).drawPlan,
	caption:    func(d *deskScreen) string { return menu.ComingNext(d.overview.Plan) },
}

func (d *deskScreen) planActions() []view.Action {
	if !slices.ContainsFunc(d.overview.Plan.Current().Ask, func(asked model.PlanQuestion) bool { return asked.Answer != "" }) {
		return nil
	}
	label := "show answers"
	if d.showsAnswers {
		label = "hide answers"
	}
	return []view.Action{view.On(keys.As(keys.Answer, label), func() view.Command {
		d.showsAnswers = !d.showsAnswers
		return nil
	})}
}

// paragraph is something to say, or a question with its answer.
type paragraph struct{ label, words, answer string }

func (d *deskScreen) planParagraphs() (paragraphs []paragraph) {
	step := d.overview.Plan.Current()
	if step.Say != "" {
		paragraphs = append(paragraphs, paragraph{label: "Say", words: step.Say})
	}
	for _, asked := range step.Ask {
		paragraphs = append(paragraphs, paragraph{"Ask", asked.Question, asked.Answer})
	}
	return paragraphs
}

// drawPlan begins at the cursor's paragraph only if they do not all fit.
func (d *deskScreen) drawPlan(a draw.Area) {
	const widest, labelWidth = 84, 5
	t := a.Theme
	run := d.overview.Plan
	a = a.Panel()
	if a.Window().Wide() {
		a.TakeTop(1)
	}
	a = a.Centred(draw.Size{W: widest, H: a.H})
	a.TakeTop(1).Write(0, 0, t.Title.Of(draw.Shorten(menu.StepHeading(run), a.W)))
	clock := t.Muted
	if time.Since(run.StepBegan.Time()) > time.Duration(run.Current().Minutes)*time.Minute {
		clock = t.Bad
	}
	a.TakeTop(1).Write(0, 0, clock.Of(draw.Shorten(class.PlanClock(run, time.Now()), a.W)))

	var lines [][]draw.Span
	firstLine := 0
	for i, each := range d.planParagraphs() {
		if i == d.Cursor() {
			firstLine = len(lines)
		}
		if a.Window().HasPictures() {
			lines = append(lines, nil)
		}
		label := fmt.Sprintf("%-*s", labelWidth, each.label)
		for _, line := range draw.Wrap(each.words, a.W-labelWidth) {
			lines = append(lines, []draw.Span{t.Accent.Of(label), t.Bold.Of(line)})
			label = strings.Repeat(" ", labelWidth)
		}
		if d.showsAnswers {
			for _, line := range draw.Wrap(each.answer, a.W-labelWidth) {
				lines = append(lines, []draw.Span{t.Good.Of(label + line)})
			}
		}
	}
	lines = lines[min(firstLine, max(len(lines)-a.H, 0)):]
	for y, line := range lines[:min(len(lines), a.H)] {
		a.Write(0, y, line...)
	}
}
