package review

import (
	"math"
	"strings"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
)

func TestAccuracyCountsOnlyTurnsWithSomethingAtStake(t *testing.T) {
	five := marbles.Setup{Heaps: []int{5}, Last: marbles.LastLoses}
	// Taking 1 of 5 throws the win away, and the later turns offer no choice.
	if accuracy, known := graded(t, five, 0, "1:1", "1:1", "1:1", "1:1", "1:1").Accuracy(); !known || accuracy != 0 {
		t.Errorf("after the one mistake there was to make: %d, %t", accuracy, known)
	}
	three := marbles.Setup{Heaps: []int{3}, Last: marbles.LastLoses}
	if _, known := graded(t, three, 0, "1:1", "1:1", "1:1").Accuracy(); known {
		t.Error("a game without a choice has an accuracy")
	}
}

func TestLuckIsToldInFeet(t *testing.T) {
	kit := castle.Kit{Goal: 100, Tools: []castle.Tool{{Name: "shovel", Min: 1, Max: 29}}}
	plays := []game.Play{{Seat: 0, Move: "shovel"}, {Seat: game.Chance, Move: "1"}, {Seat: 1, Move: "shovel"}, {Seat: game.Chance, Move: "18"}}
	line, err := game.Record{Setup: kit, Plays: plays}.Replay()
	if err != nil {
		t.Fatal(err)
	}
	report := Game{Timeline: line, Cast: game.Cast{Names: []string{"Sam", "Robin"}}}.Grade()
	told := strings.Join(report.Summary(), " ") + report.Verdict(1)
	for _, want := range []string{
		"Your rolls added 14 feet less than average. Robin's added 3 feet more than average.",
		"The roll was 3 feet more than average.",
	} {
		if !strings.Contains(told, want) || strings.Contains(told, "points") {
			t.Errorf("want %q in %q", want, told)
		}
	}
}

func TestBeachLuckEvensOut(t *testing.T) {
	const games = 10
	total := 0.0
	for seed := range game.Seed(games) {
		report := playedBy(atLevel(3), beach.Usual(2), 3, seed).Grade()
		total += report.feetOfLuck(report.Turns, 0) + report.feetOfLuck(report.Turns, 1)
	}
	if each := total / (2 * games); total == 0 || math.Abs(each) > 8 {
		t.Errorf("builders had %.1f feet of luck each", each)
	}
}
