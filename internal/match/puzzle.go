package match

import (
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/store"
)

const (
	solvesPerGrade = 2
	dailyGrade     = 6
)

// Puzzle is a position with exactly one winning move.
type Puzzle struct {
	State marbles.State
	Grade int
	// Date is set for a daily puzzle.
	Date string
}

// NextPuzzle returns a new puzzle, harder the more this player has solved.
func (s *Session) NextPuzzle() Puzzle {
	grade := min(1+s.Profile().Puzzles.Solved/solvesPerGrade, marbles.MaxGrade)
	return Puzzle{State: marbles.Puzzle(grade, freshSeed().Dice(0, game.Chance, game.ForDeal)), Grade: grade}
}

// DailyPuzzle depends on the calendar date alone, so it is the same for everyone.
func DailyPuzzle(now time.Time) Puzzle {
	year, month, day := now.Date()
	dice := game.Seed(year*10000+int(month)*100+day).Dice(0, game.Chance, game.ForDeal)
	return Puzzle{State: marbles.Puzzle(dailyGrade, dice), Grade: dailyGrade, Date: now.Format(time.DateOnly)}
}

// Hints leave out the first step: that a puzzle can be won is no news.
func (p Puzzle) Hints() []game.Hint { return game.Advise(p.State, 0)[1:] }

// Try reports whether a legal take is the answer, and why it is or is not.
func (p Puzzle) Try(take marbles.Take) (solved bool, why string) {
	hints := p.Hints()
	if answer := hints[len(hints)-1]; answer.Move == take.Move() {
		return true, answer.Text
	}
	return false, "Not that one. " + p.State.Refute(take)
}

// Solved records a success. Any solve keeps a daily streak going, but only one
// made at the first try with no hint leads to harder puzzles.
func (s *Session) Solved(puzzle Puzzle, unaided bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.change(func(p *store.Profile) {
		switch progress := &p.Puzzles; {
		case puzzle.Date == "" && unaided:
			progress.Solved++
		case puzzle.Date > progress.Daily:
			day, _ := time.Parse(time.DateOnly, puzzle.Date)
			progress.Daily, progress.Run = puzzle.Date, DailyStreak(*progress, day)+1
		}
	})
}

// DailyStreak is the run of daily puzzles solved, which a missed day ends.
func DailyStreak(progress store.Puzzles, now time.Time) int {
	if progress.Daily < now.AddDate(0, 0, -1).Format(time.DateOnly) {
		return 0
	}
	return progress.Run
}
