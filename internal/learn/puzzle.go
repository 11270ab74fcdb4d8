// Package learn is the puzzles: positions with exactly one winning move.
package learn

import (
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/review"
)

const (
	// PuzzleGame is the game that puzzles are positions of.
	PuzzleGame = marbles.Name
	// MaxGrade is the hardest grade.
	MaxGrade = marbles.MaxGrade

	solvesPerGrade = 2
	dailyGrade     = 6
)

// Solver is the account of whoever tries a puzzle.
type Solver interface {
	Profile() model.Profile
	AddPuzzles(model.Puzzles)
}

// Puzzle is one player's attempt at a position.
type Puzzle struct {
	State marbles.State
	Grade int
	// Date is set for a daily puzzle.
	Date   string
	Solved bool

	solver Solver
	hints  review.HintSteps
	missed bool
}

// Next returns a new puzzle, harder the more that the player has solved.
func Next(solver Solver) *Puzzle {
	grade := min(1+solver.Profile().Puzzles.Solved/solvesPerGrade, MaxGrade)
	return newPuzzle(solver, grade, model.NewSeed())
}

// Daily depends on the calendar date alone, so it is the same for everyone.
func Daily(solver Solver, now time.Time) *Puzzle {
	year, month, day := now.Date()
	puzzle := newPuzzle(solver, dailyGrade, game.Seed(year*10000+int(month)*100+day))
	puzzle.Date = now.Format(time.DateOnly)
	return puzzle
}

func newPuzzle(solver Solver, grade int, seed game.Seed) *Puzzle {
	return &Puzzle{State: marbles.Puzzle(grade, seed.Dice(0, game.Chance, game.ForDeal)), Grade: grade, solver: solver}
}

// advice leaves out the coach's first step, because every puzzle can be won.
func (p *Puzzle) advice() []game.Hint { return game.Advise(p.State, 0)[1:] }

// Hint returns the next step of advice. How is the way to ask for another.
func (p *Puzzle) Hint(how string) game.Hint { return p.hints.Next(p.advice(), how) }

// Answer describes the winning move.
func (p *Puzzle) Answer() string { return p.State.Describe(game.Rate(p.State, 0).Best().Move) }

// Try tries a legal move, and says why it is or is not the answer.
func (p *Puzzle) Try(move game.Move) string {
	advice := p.advice()
	answer := advice[len(advice)-1]
	if move != answer.Move {
		p.missed = true
		take, _ := marbles.ParseMove(move)
		return "Not that one. " + p.State.Refute(take)
	}
	p.Solved = true
	p.recordSolve()
	return answer.Text
}

// recordSolve keeps a daily streak going for any solve. Only one made at the
// first try, with no hint, leads to harder puzzles.
func (p *Puzzle) recordSolve() {
	switch {
	case p.Date != "":
		progress := p.solver.Profile().Puzzles
		if p.Date > progress.Daily {
			day, _ := time.Parse(time.DateOnly, p.Date)
			p.solver.AddPuzzles(model.Puzzles{Daily: p.Date, Run: progress.Streak(day) + 1})
		}
	case !p.missed && !p.hints.Any():
		p.solver.AddPuzzles(model.Puzzles{Solved: 1})
	}
}
