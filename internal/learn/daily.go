package learn

import (
	"fmt"
	"strings"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
)

const (
	// DailyGame is the game that is played in the daily.
	DailyGame = castle.Name

	dailyGrade = 6
	// dailyKit is the kit in which picks matter most.
	dailyKit = "contest"
	// closeLoss is the most chance that a pick can give up and still be marked as close.
	closeLoss = 0.01
)

// The marks for a daily game's picks.
const (
	BestMark  = "+"
	CloseMark = "~"
	SlipMark  = "x"
)

// DailyRules are the paragraphs of the daily's help.
var DailyRules = []string{
	"The daily is one puzzle and one game of Sandcastles against Sage with the contest kit, the same for everyone. Each has one scored try.",
	"The puzzle is scored by your first move, and a hint counts as a miss. Solving it keeps your streak going.",
	"The game is scored by accuracy: how much of the chance at stake your picks kept. Who wins, and how the dice fall, do not count. " +
		"With a hint, the coach or undo it is marked as helped, and stays out of the table.",
	"In a result, " + BestMark + " is a best pick, " + CloseMark + " is one within a point of the best, and " + SlipMark + " is any other.",
}

// seedOf depends on the date alone, so a daily is the same for everyone.
func seedOf(date model.Date) game.Seed {
	year, month, day := date.Noon().Date()
	return game.Seed(year*10000 + int(month)*100 + day)
}

// DailyPuzzle returns a date's puzzle, as the player left it.
func DailyPuzzle(learner Learner, date model.Date) *Puzzle {
	start := marbles.Puzzle(dailyGrade, seedOf(date).Dice(0, game.Chance, game.ForDeal))
	kept := learner.Profile().Learning.DailyPuzzle
	if kept.Source.Date != date {
		return newPuzzle(learner, model.PuzzleSource{Date: date}, start)
	}
	puzzle := puzzleOf(learner, kept, start)
	puzzle.replay()
	return puzzle
}

// DailyPlan is that of a date's game. Anybody can work its dice out, which gains them nothing, as luck is not scored.
func DailyPlan(date model.Date) catalog.Plan {
	plan := catalog.Usual(DailyGame)
	for _, kit := range castle.Kits() {
		if kit.Name == dailyKit {
			plan.Options = &catalog.CastleOptions{Kit: &kit}
		}
	}
	plan.Level = game.MaxLevel
	plan.Seed = new(seedOf(date))
	plan.Daily = date
	return plan
}

// GradeDay is what a daily's finished game comes to.
func GradeDay(date model.Date, report review.Report, assisted bool) model.Day {
	day := model.Day{Date: date, Accuracy: 100, Assisted: assisted}
	if accuracy, known := report.Accuracy(); known {
		day.Accuracy = accuracy
	}
	for _, grade := range report.Grades {
		switch {
		case grade.Seat != report.Seat:
		case grade.Loss() == 0:
			day.Picks += BestMark
		case grade.Loss() <= closeLoss:
			day.Picks += CloseMark
		default:
			day.Picks += SlipMark
		}
	}
	return day
}

// PuzzleWords says how a day's puzzle went.
func PuzzleWords(day model.Day) string {
	if day.Puzzle == "" {
		return "not tried"
	}
	return string(day.Puzzle)
}

// GameWords says how a day's game went.
func GameWords(day model.Day) string {
	switch {
	case !day.Graded():
		return "not played"
	case day.Assisted:
		return fmt.Sprint(day.Accuracy, "%, with help")
	}
	return fmt.Sprint(day.Accuracy, "%")
}

// Result is a day in a few lines to paste to a friend. It names no heap, tool or roll, nor who won.
func Result(profile model.Profile, date model.Date) []string {
	day := profile.Day(date)
	lines := []string{
		"Recess daily " + string(date),
		"Puzzle: " + PuzzleWords(day),
		strings.TrimSpace("Picks: " + GameWords(day) + " " + day.Picks),
	}
	if streak := profile.Puzzles.Streak(date.Noon()); streak > 0 {
		lines = append(lines, "Streak: "+text.Count(streak, "day"))
	}
	return lines
}

// MonthOf returns the first day of a date's month, or of the month before.
func MonthOf(date model.Date, before bool) time.Time {
	first := date.Noon().AddDate(0, 0, 1-date.Noon().Day())
	if before {
		return first.AddDate(0, -1, 0)
	}
	return first
}

// Midnight says when the next daily comes, and by whose clock.
func Midnight(now time.Time, onServer bool) string {
	whose := "this computer's"
	if onServer {
		whose = "the server's"
	}
	year, month, day := now.Date()
	left := time.Date(year, month, day+1, 0, 0, 0, 0, now.Location()).Sub(now)
	wait := text.Count(int(left.Hours()), "hour")
	if left < time.Hour {
		wait = text.Count(int(left.Minutes())+1, "minute")
	}
	return fmt.Sprintf("The next comes in %s, at midnight by %s clock (%s).", wait, whose, now.Format("MST"))
}
