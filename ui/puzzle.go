package ui

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/store"
)

// puzzle asks for the one winning move.
type puzzle struct {
	*app
	match.Puzzle
	picker   picker
	progress store.Puzzles
	note     message
	hintStep int
	missed   bool
	solved   bool
}

func newPuzzle(a *app, p match.Puzzle) *puzzle {
	return &puzzle{app: a, Puzzle: p, picker: picker{board: boards[marbles.Name](a)}, progress: a.session.Profile().Puzzles}
}

func (p *puzzle) update(msg tea.Msg) tea.Cmd {
	if !p.solved && p.picker.take(p.scene(), msg) {
		p.note = message{}
		return nil
	}
	key, ok := msg.(tea.KeyPressMsg)
	switch pressed := key.String(); {
	case !ok:
	case pressed == "n":
		*p = *newPuzzle(p.app, p.session.NextPuzzle())
	case pressed == "enter" && !p.solved:
		p.try()
	case pressed == "t" && !p.solved:
		hints := p.Hints()
		p.hintStep = min(p.hintStep+1, len(hints))
		p.note = p.picker.hint(p.scene(), hints, p.hintStep)
	default:
		return p.everywhere(pressed)
	}
	return nil
}

func (p *puzzle) try() {
	move, err := p.picker.submit(p.scene())
	if err != nil {
		p.note = complaint(err)
		return
	}
	take, _ := marbles.ParseMove(move)
	p.solved, p.note.text = p.Try(take)
	if p.note.tone = calm; !p.solved {
		p.missed, p.note.tone = true, trouble
	} else if err := p.session.Solved(p.Puzzle, !p.missed && p.hintStep == 0); err != nil {
		p.note = complaint(fmt.Errorf("not saved: %w", err))
	}
	p.progress = p.session.Profile().Puzzles
}

func (p *puzzle) scene() scene {
	s := scene{state: p.State, choosing: true, typed: p.picker.typed, panel: p.panel}
	if p.solved {
		s.notice = notice{"Solved!", "Take " + p.State.Describe(game.Rate(p.State, 0).Best().Move) + ".", cheer}
	}
	return s
}

func (p *puzzle) page() page {
	s := p.scene()
	pg := page{
		title: "Puzzle", status: fmt.Sprintf("grade %d of %d", p.Grade, marbles.MaxGrade),
		body: func(at size) []string { return p.picker.draw(s, at) },
		keys: append(p.picker.keys(s), key{"t", "hint"}, key{"n", "another"}, key{"esc", "menu"}),
		about: append(slices.Clip(catalog.Find(marbles.Name).Rules),
			"Exactly one move wins here. Two puzzles solved at the first try, with no hint, take you up a grade."),
	}
	if p.Date != "" {
		pg.title, pg.status = "Daily puzzle", p.Date
	}
	if p.solved {
		pg.keys = []key{{"n", "next puzzle"}, {"esc", "menu"}}
	}
	pg.message = cmp.Or(p.note, p.picker.echo(s), message{text: "Find the one move that wins."})
	return pg
}

func (p *puzzle) panel(at size) []string {
	t := p.theme
	return []string{
		"", t.muted.paint("The last marble loses."), "",
		spread(t.muted.paint("Grade"), fmt.Sprint(p.Grade, " of ", marbles.MaxGrade), at.w),
		t.meter(t.hue(0).bright, p.Grade, marbles.MaxGrade, at.w), "",
		spread(t.muted.paint("Solved unaided"), fmt.Sprint(p.progress.Solved), at.w),
		spread(t.muted.paint("Daily streak"), fmt.Sprint(match.DailyStreak(p.progress, time.Now())), at.w),
	}
}
