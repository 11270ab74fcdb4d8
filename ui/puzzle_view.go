package ui

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// puzzleView asks for the one winning move.
type puzzleView struct {
	*app
	puzzle *learn.Puzzle
	picker picker
	// note is the last hint, or the answer to the last try.
	note message
}

func newPuzzleView(a *app, puzzle *learn.Puzzle) *puzzleView {
	return &puzzleView{app: a, puzzle: puzzle, picker: picker{Board: board.New(learn.PuzzleGame)}}
}

func (p *puzzleView) update(msg tea.Msg) tea.Cmd {
	solved := p.puzzle.Solved
	if !solved && p.picker.handle(p.scene(), msg) {
		p.note = message{}
		return nil
	}
	press, ok := msg.(tea.KeyPressMsg)
	switch {
	case !ok:
	case key.Matches(press, keys.Next):
		*p = *newPuzzleView(p.app, learn.Next(p.visit.Account))
	case key.Matches(press, keys.Enter) && !solved:
		return p.try()
	case key.Matches(press, keys.Hint) && !solved:
		p.note = p.picker.showHint(p.scene(), p.puzzle.Hint(moreHints))
	default:
		return p.commonKey(press)
	}
	return nil
}

func (p *puzzleView) try() tea.Cmd {
	move, err := p.picker.submit(p.scene())
	if err != nil {
		p.note = errorMessage(err)
		return nil
	}
	p.note = message{text: p.puzzle.Try(move)}
	if !p.puzzle.Solved {
		p.note.tone = draw.Trouble
		return nil
	}
	return p.reportIfUnsaved()
}

func (p *puzzleView) scene() board.Scene {
	s := board.Scene{
		Window:   p.window,
		State:    p.puzzle.State,
		Pointing: !p.puzzle.Solved,
		Choosing: true,
		Typed:    p.picker.typed,
		Panel:    p.panel,
	}
	if p.puzzle.Solved {
		s.Notice = draw.Notice{Headline: "Solved!", Detail: "Take " + p.puzzle.Answer() + ".", Tone: draw.Cheer}.Draw
	}
	return s
}

func (p *puzzleView) page() page {
	const about = "Exactly one move wins here. Two puzzles solved at the first try, with no hint, take you up a grade."
	s := p.scene()
	leave := keys.As(keys.Back, "menu")
	pg := page{
		title:   "Puzzle",
		status:  fmt.Sprintf("grade %d of %d", p.puzzle.Grade, learn.MaxGrade),
		body:    func(a draw.Area) { p.picker.Draw(s, a) },
		message: cmp.Or(p.note, p.picker.echo(s), message{text: "Find the one move that wins."}),
		keys:    append(p.picker.Keys(s), keys.Hint, keys.As(keys.Next, "another"), leave),
		about:   append(slices.Clip(catalog.Find(learn.PuzzleGame).Rules), about),
	}
	if p.puzzle.Date != "" {
		pg.title = "Daily puzzle"
		pg.status = p.puzzle.Date
	}
	if p.puzzle.Solved {
		pg.keys = []key.Binding{keys.As(keys.Next, "next puzzle"), leave}
	}
	return pg
}

func (p *puzzleView) panel(a draw.Area) {
	t := a.Theme
	progress := p.visit.Account.Profile().Puzzles
	a = a.Panel().Inset(0, 1)
	figure := func(y int, label, value string) {
		a.Write(0, y, t.Muted.Of(label))
		a.WriteRight(y, t.Bold.Of(value))
	}
	a.Write(0, 0, t.Plain.Of("The last marble loses."))
	figure(2, "Grade", fmt.Sprint(p.puzzle.Grade, " of ", learn.MaxGrade))
	a.Row(3).Meter(0, p.puzzle.Grade, learn.MaxGrade)
	figure(5, "Solved unaided", fmt.Sprint(progress.Solved))
	figure(6, "Daily streak", fmt.Sprint(progress.Streak(time.Now())))
}
