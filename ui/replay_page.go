package ui

import (
	"fmt"
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

func (r *replayView) scene() board.Scene {
	s := board.Scene{Theme: r.theme, Window: r.window, State: r.past.Now, Turns: r.past.Turns[:r.step], Cast: r.past.Cast, Seat: r.past.Seat}
	if r.atEnd() {
		s.Notice = draw.Notice{Headline: r.past.Result, Detail: r.past.Why}
	} else {
		s.State = r.past.Turns[r.step].Before
	}
	if r.report != nil {
		s.Panel = r.panel
	}
	if r.showsGrade() {
		grade := r.report.Grades[r.step]
		s.Seat = grade.Seat
		s.Choosing = true
		s.Ratings = grade.Ratings
	}
	return s
}

func (r *replayView) page() page {
	s := r.scene()
	p := page{
		title:   "Replay",
		status:  catalog.Title(r.past.Setup.Game()) + " · " + r.place(),
		body:    func(at draw.Size) []string { return r.body(s, at) },
		message: r.message(s),
		keys:    r.keys(),
		about:   []string{"Step through the game one move at a time."},
	}
	if r.graded {
		p.title = "Review"
		p.about = []string{
			"The chart shows who was winning before each move. Picks are graded by the chance they gave up, never by the roll. " +
				r.past.Now.Basis().String(),
			"Trying again starts a copy of the game from the move shown, marked as assisted.",
		}
	}
	return p
}

// place is the move just made in a replay, and the one about to be made in a review.
func (r *replayView) place() string {
	switch {
	case !r.graded:
		return fmt.Sprintf("move %d of %d", r.step, len(r.past.Turns))
	case r.atEnd():
		return "the end"
	}
	return fmt.Sprintf("move %d of %d", r.step+1, len(r.past.Turns))
}

func (r *replayView) keys() []key.Binding {
	bindings := []key.Binding{keys.As(keys.LeftRight, "step")}
	if r.graded {
		bindings = append(bindings, keys.TryAgain)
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
func (r *replayView) body(s board.Scene, at draw.Size) []string {
	if r.report == nil || r.window.Wide() {
		return r.board.Draw(s, at)
	}
	return append(r.chart(at.WithHeight(1)), r.board.Draw(s, at.Shorter(1))...)
}

func (r *replayView) message(s board.Scene) message {
	switch {
	case r.refusal != nil:
		return errorMessage(r.refusal)
	case r.graded && r.report == nil:
		return message{text: "Grading the game…"}
	case r.showsGrade():
		m := message{text: r.report.Story(r.step) + " " + r.report.Verdict(r.step)}
		if r.report.Slip(r.step) {
			m.tone = draw.Trouble
		}
		return m
	case r.report != nil:
		return message{text: strings.Join(r.report.Summary(), " ")}
	}
	return message{text: r.board.News(s)}
}

func (r *replayView) panel(at draw.Size) []string {
	t := r.theme
	label := t.Muted.Paint(draw.Shorten("Chance for "+r.past.Cast.Object(r.past.Seat), at.W-5))
	chance := t.Bold.Paint(fmt.Sprintf("%.0f%%", 100*r.report.Outlook[r.step]))
	lines := []string{draw.Spread(label, chance, at.W)}
	lines = append(lines, r.chart(at.WithHeight(draw.Clamp(at.H/3, 3, 8)+1))...)
	for _, sentence := range r.report.Summary() {
		lines = draw.AppendIfFits(lines, at.H, draw.Wrap(sentence, at.W)...)
		if at.H > 14 {
			lines = draw.AppendIfFits(lines, at.H, "")
		}
	}
	return lines
}

// chart draws the outlook as columns. If it has more than one row, the last is
// an axis with a mark under this move and a cross under the worst.
func (r *replayView) chart(at draw.Size) []string {
	t := r.theme
	outlook := r.report.Outlook
	columns := min(at.W, len(outlook)*draw.Clamp(at.W/len(outlook), 1, 4))
	columnOf := func(step int) int { return (2*step + 1) * columns / (2 * len(outlook)) }

	bars := draw.NewCanvas(at.WithHeight(max(at.H-1, 1)))
	fairShare := 1 / float64(r.past.Setup.Seats())
	for x := range columns {
		score := outlook[x*len(outlook)/columns]
		ink := t.Hue(2).Bright
		if score < fairShare {
			ink = t.Hue(1).Bright
		}
		bars.Column(x, max(int(score*float64(8*bars.H)+0.5), 1), ink)
	}
	if at.H == 1 {
		bars.Set(columnOf(r.step), 0, '◆', t.Chosen)
		return bars.Lines()
	}

	axis := draw.NewCanvas(at.WithHeight(1))
	axis.Write(0, 0, strings.Repeat("─", columns), t.Faint)
	if r.hasSlip() {
		axis.Set(columnOf(r.report.TurningPoint()), 0, '✗', t.Bad)
	}
	axis.Set(columnOf(r.step), 0, '▲', t.Chosen)
	return append(bars.Lines(), axis.Lines()...)
}
