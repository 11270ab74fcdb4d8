package ui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/review"
)

// replay steps through a game. Graded, it is the review: each step then shows
// the pick about to be made, against what else there was.
type replay struct {
	*app
	look   review.Game
	board  board
	graded bool
	report *review.Report // nil until the grades are in
	step   int            // turns played
	note   message
}

func newReplay(a *app, look review.Game, graded bool) *replay {
	return &replay{app: a, look: look, board: boards[look.Setup.Game()](a), graded: graded}
}

func (r *replay) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		if look := r.look; r.graded && r.report == nil {
			return search(r, r.session, func() (review.Report, error) { return look.Grade(), nil })
		}
	case answer[review.Report]:
		if r.note = complaint(msg.err); msg.err == nil {
			r.report = &msg.value
			r.goTo(max(r.report.TurningPoint(), r.step))
		}
	case tea.KeyPressMsg:
		r.note = message{}
		return r.press(msg.String())
	}
	return nil
}

func (r *replay) press(pressed string) tea.Cmd {
	switch dx, dy, arrow := direction(pressed); {
	case arrow:
		r.goTo(r.step + dx + dy)
	case pressed == "space", pressed == "enter":
		r.goTo(r.step + 1)
	case pressed == "home", pressed == "g":
		r.goTo(0)
	case pressed == "end", pressed == "G":
		r.goTo(len(r.look.Turns))
	case pressed == "w" && r.hasSlip():
		r.goTo(r.report.TurningPoint())
	case pressed == "m" && r.hasMap():
		return r.open(newMap(r.app, r.look))
	case pressed == "a" && r.graded:
		if r.look.ID == 0 || len(r.look.Turns) == 0 {
			r.note = complaint(errors.New("only a game in your history can be tried again"))
			return nil
		}
		watcher, err := r.session.TryAgain(r.look.ID, min(r.step, len(r.look.Turns)-1))
		return r.play(watcher, err, &r.note)
	default:
		return r.everywhere(pressed)
	}
	return nil
}

func (r *replay) hasSlip() bool { return r.report != nil && r.report.TurningPoint() >= 0 }
func (r *replay) hasMap() bool  { return r.graded && review.HasMap(r.look.Now) }

func (r *replay) goTo(step int) {
	if r.step = clamp(step, 0, len(r.look.Turns)); r.grading() {
		r.board.point(r.scene(), r.report.Grades[r.step].Played.Move)
	}
}

func (r *replay) atEnd() bool   { return r.step == len(r.look.Turns) }
func (r *replay) grading() bool { return r.report != nil && !r.atEnd() }

func (r *replay) scene() scene {
	s := scene{state: r.look.Now, turns: r.look.Turns[:r.step], cast: r.look.Cast, seat: r.look.Seat}
	if r.atEnd() {
		s.notice = notice{headline: r.look.Result, detail: r.look.Why}
	} else {
		s.state = r.look.Turns[r.step].Before
	}
	if r.report != nil {
		s.panel = r.panel
	}
	if r.grading() {
		grade := r.report.Grades[r.step]
		s.seat, s.choosing, s.ratings = grade.Seat, true, grade.Ratings
	}
	return s
}

func (r *replay) page() page {
	s, turns := r.scene(), len(r.look.Turns)
	p := page{
		title: "Replay", status: fmt.Sprintf("%s · move %d of %d", catalog.Find(r.look.Setup.Game()).Title, r.step, turns),
		message: r.message(s), keys: []key{{"←→", "step"}},
		about: []string{"Step through the game one move at a time."},
		body: func(at size) []string {
			if r.report == nil || r.window.wide() {
				return r.board.draw(s, at)
			}
			return append(r.chart(size{at.w, 1}), r.board.draw(s, size{at.w, at.h - 1})...)
		},
	}
	if r.graded {
		p.title = "Review"
		p.status = fmt.Sprintf("%s · %s", catalog.Find(r.look.Setup.Game()).Title, either(r.atEnd(), "the end", fmt.Sprintf("move %d of %d", r.step+1, turns)))
		p.keys = append(p.keys, key{"a", "try again"})
		p.about = []string{
			"The chart shows who was winning before each move. Picks are graded by the chance they gave up, never by the roll. " + r.look.Now.Basis().String(),
			"Trying again starts a copy of the game from the move shown, marked as assisted.",
		}
	}
	if r.hasSlip() {
		p.keys = append(p.keys, key{"w", "worst move"})
	}
	if r.hasMap() {
		p.keys = append(p.keys, key{"m", "map"})
	}
	p.keys = append(p.keys, key{"esc", "back"}, key{"home end", "first, last"})
	return p
}

func (r *replay) message(s scene) message {
	switch {
	case r.note.text != "":
		return r.note
	case r.graded && r.report == nil:
		return message{text: "Grading the game…"}
	case r.grading():
		m := message{text: r.report.Story(r.step) + " " + r.report.Verdict(r.step)}
		if r.report.Slip(r.step) {
			m.tone = trouble
		}
		return m
	case r.report != nil:
		return message{text: strings.Join(r.report.Summary(), " ")}
	}
	return message{text: r.board.news(s)}
}

func (r *replay) panel(at size) []string {
	t := r.theme
	heading := spread(t.muted.paint(shorten("Chance for "+r.look.Cast.Object(r.look.Seat), at.w-5)),
		t.bold.paint(fmt.Sprintf("%.0f%%", 100*r.report.Outlook[r.step])), at.w)
	lines := slices.Concat([]string{heading}, r.chart(size{at.w, clamp(at.h/3, 3, 8) + 1}))
	for _, sentence := range r.report.Summary() {
		lines = ifFits(lines, at.h, wrap(sentence, at.w)...)
		if at.h > 14 {
			lines = ifFits(lines, at.h, "")
		}
	}
	return lines
}

// chart draws the outlook as columns. With more than one row the last has a
// mark under this move and a cross under the worst.
func (r *replay) chart(at size) []string {
	t, outlook := r.theme, r.report.Outlook
	columns := min(at.w, len(outlook)*clamp(at.w/len(outlook), 1, 4))
	bars := newCanvas(size{at.w, max(at.h-1, 1)})
	marks := newCanvas(size{at.w, min(at.h-1, 1)})
	marks.write(0, 0, strings.Repeat("─", columns), t.faint)
	columnOf := func(step int) int { return (2*step + 1) * columns / (2 * len(outlook)) }
	for x := range columns {
		score, with := outlook[x*len(outlook)/columns], t.hue(2).bright
		if score < 1/float64(r.look.Setup.Seats()) {
			with = t.hue(1).bright
		}
		bars.column(x, max(int(score*float64(8*bars.h)+0.5), 1), with)
	}
	if worst := r.report.TurningPoint(); worst >= 0 {
		marks.set(columnOf(worst), 0, '✗', t.bad)
	}
	if marks.set(columnOf(r.step), 0, '▲', t.chosen); marks.h == 0 {
		bars.set(columnOf(r.step), 0, '◆', t.chosen)
	}
	return append(bars.lines(), marks.lines()...)
}
