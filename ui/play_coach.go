package ui

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/review"
)

// coach is the help that has been asked for in the current position.
type coach struct {
	on      bool // rate every move
	step    int  // of the hint, from 1
	asked   bool
	verdict verdict
}

// verdict is the coach's answer about one position.
type verdict struct {
	position match.Position
	seat     game.Seat
	ratings  game.Ratings
	hints    []game.Hint
}

func (c *coach) forget() { *c = coach{on: c.on} }

func (p *play) askHint() {
	if p.note = complaint(p.watcher.Assist()); p.note.text == "" {
		p.coach.step++
		p.showHint()
	}
}

func (p *play) toggleCoach() {
	if p.note = complaint(p.watcher.Assist()); p.note.text != "" {
		return
	}
	p.note = message{"Coach off.", advice}
	if p.coach.on = !p.coach.on; p.coach.on {
		p.note.text = "Coach on. " + p.snap.State.Basis().String()
	}
}

// consult starts the search that a hint or the coach is waiting for.
func (p *play) consult() tea.Cmd {
	snap := p.snap
	if p.coach.asked || (!p.coach.on && p.coach.step == 0) || snap.Mover == game.Nobody {
		return nil
	}
	p.coach.asked = true
	return search(p, p.session, func() (verdict, error) {
		return verdict{snap.Position, snap.Mover, game.Rate(snap.State, snap.Mover), game.Advise(snap.State, snap.Mover)}, nil
	})
}

func (p *play) hear(found answer[verdict]) {
	switch {
	case found.err != nil:
		p.coach, p.note = coach{}, complaint(found.err)
	case found.value.position == p.snap.Position && found.value.seat == p.snap.Mover:
		p.coach.verdict = found.value
		p.showHint()
	}
}

func (p *play) showHint() {
	if hints := p.coach.verdict.hints; p.coach.step > 0 && hints != nil {
		p.coach.step = min(p.coach.step, len(hints))
		p.note = p.picker.hint(p.scene(), hints, p.coach.step)
	}
}

// hint words one step of advice, and moves the cursor to a move that it names.
func (p *picker) hint(s scene, hints []game.Hint, step int) message {
	hint := hints[step-1]
	if hint.Move != "" {
		p.typed = ""
		p.point(s, hint.Move)
	}
	if step < len(hints) {
		return message{fmt.Sprintf("%s (t for more)", hint.Text), advice}
	}
	return message{hint.Text, advice}
}

// study opens the review or the map. Before the end that counts as help.
func (p *play) study(asMap bool) tea.Cmd {
	if asMap && !review.HasMap(p.snap.State) {
		p.note = complaint(review.ErrNoMap)
		return nil
	}
	look, err := p.watcher.Review()
	switch p.note = complaint(err); {
	case err != nil:
		return nil
	case asMap:
		return p.open(newMap(p.app, look))
	}
	return p.open(newReplay(p.app, look, true))
}
