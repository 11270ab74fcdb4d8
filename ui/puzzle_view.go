package ui

import (
	"context"
	"fmt"
	"slices"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// puzzleView is one puzzle after another.
type puzzleView struct {
	*app
	// puzzle is nil until the first has been found.
	puzzle *learn.Puzzle
	board  taskBoard
	// note is the last hint.
	note message
}

type puzzleFound struct{ puzzle *learn.Puzzle }

// newPuzzleView begins with a puzzle or, for nil, the player's next.
func newPuzzleView(a *app, puzzle *learn.Puzzle) *puzzleView {
	p := &puzzleView{app: a}
	if puzzle != nil {
		p.show(puzzle)
	}
	return p
}

func (p *puzzleView) show(puzzle *learn.Puzzle) {
	p.puzzle = puzzle
	p.board = newTaskBoard(puzzle.View())
	p.note = message{puzzle.TriedWords(), draw.Advice}
}

func (p *puzzleView) findNext() tea.Cmd {
	v := p.visit
	return p.await(p, func(ctx context.Context) tea.Msg { return puzzleFound{v.NextPuzzle(ctx)} })
}

func (p *puzzleView) update(msg tea.Msg) tea.Cmd {
	if found, ok := msg.(puzzleFound); ok {
		p.show(found.puzzle)
		return nil
	}
	if p.puzzle == nil {
		if msg == (shown{}) {
			return p.findNext()
		}
		return nil
	}
	task := p.puzzle.View()
	if p.board.handle(task, p.window, msg) {
		p.note = message{}
		return nil
	}
	if press, ok := msg.(tea.KeyPressMsg); ok {
		return p.press(press, task)
	}
	return nil
}

func (p *puzzleView) press(press tea.KeyPressMsg, task learn.View) tea.Cmd {
	switch {
	case key.Matches(press, keys.Next):
		return p.findNext()
	case key.Matches(press, keys.Rematch) && len(task.Turns) > 0:
		p.puzzle.Retry()
		p.board = newTaskBoard(p.puzzle.View())
		p.note = message{}
		return nil
	case task.Outcome.Settled():
	case key.Matches(press, keys.Enter):
		return p.play(task)
	case key.Matches(press, keys.Hint) && p.hintCostsDaily():
		return p.ask("A hint counts as a miss in the daily. Show one?", p.hint)
	case key.Matches(press, keys.Hint):
		return p.hint()
	}
	return p.commonKey(press)
}

func (p *puzzleView) hintCostsDaily() bool {
	return p.puzzle.Date != "" && p.visit.Account.Profile().Day(p.puzzle.Date).Puzzle == ""
}

func (p *puzzleView) hint() tea.Cmd {
	p.note = p.board.picker.showHint(p.board.scene(p.puzzle.View(), p.window), p.puzzle.Hint(moreHints))
	return p.reportIfUnsaved()
}

func (p *puzzleView) play(task learn.View) tea.Cmd {
	answer, err := p.board.answer(task, p.window)
	if err == nil {
		err = p.puzzle.Play(answer.Move)
	}
	p.note = errorMessage(err)
	return p.reportIfUnsaved()
}

func (p *puzzleView) page() page {
	if p.puzzle == nil {
		return page{title: "Puzzle"}
	}
	task := p.puzzle.View()
	pg := page{
		title:   "Puzzle",
		status:  p.puzzle.Source(),
		body:    func(a draw.Area) { p.board.draw(a, task, p.window, p.panel) },
		message: p.note.or(p.board.message(task, p.window)),
		keys:    p.keys(task),
		about:   append(slices.Clip(catalog.Find(task.Setup.Game()).Rules), menu.AboutPuzzles),
	}
	if p.puzzle.Date != "" {
		pg.title = "Daily puzzle"
		pg.about = learn.DailyRules
	}
	if task.Outcome == learn.Right {
		pg.message.text = "Solved! " + pg.message.text
	}
	return pg
}

func (p *puzzleView) keys(task learn.View) []key.Binding {
	next := keys.As(keys.Next, "next puzzle")
	again := keys.As(keys.Rematch, "try again")
	switch task.Outcome {
	case learn.Right:
		return []key.Binding{next, keys.Back}
	case learn.Wrong:
		return []key.Binding{again, next, keys.Back}
	case learn.Doomed:
		return slices.Concat([]key.Binding{again}, p.board.keys(task, p.window), []key.Binding{keys.Back})
	case learn.Open:
	}
	return append(p.board.keys(task, p.window), keys.Hint, keys.As(keys.Next, "another"), keys.Back)
}

func (p *puzzleView) panel(a draw.Area) {
	const rows = 6
	t := a.Theme
	profile := p.visit.Account.Profile()
	grade := learn.GradeOf(profile.Puzzles)
	a = a.PaddedPanel(rows)
	if a.H < rows {
		return
	}
	figure := func(y int, label, value string) {
		a.Write(0, y, t.Muted.Of(label))
		a.WriteRight(y, t.Bold.Of(value))
	}
	figure(0, "Your grade", fmt.Sprint(grade, " of ", learn.MaxGrade))
	a.Row(1).Meter(0, grade, learn.MaxGrade)
	figure(3, "Solved unaided", fmt.Sprint(profile.Puzzles.Solved))
	figure(4, "Mistakes to mend", fmt.Sprint(len(profile.Learning.OpenMistakes())))
	figure(5, "Daily streak", fmt.Sprint(profile.Puzzles.Streak(time.Now())))
}
