package game_test

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/marbles"
)

func ExampleRecord_Replay() {
	record := game.Record{
		Setup: marbles.Setup{Heaps: []int{3, 9}, Last: marbles.LastLoses},
		Plays: []game.Play{{Seat: 0, Move: "2:9"}, {Seat: 1, Move: "1:2"}},
	}
	_, err := record.Replay()
	fmt.Println(err)
	// Output: move 2: Not a square! You can only take 1.
}

func ExampleTimeline_Review() {
	line, _ := game.Record{
		Setup: marbles.Setup{Heaps: []int{3, 9}, Last: marbles.LastLoses},
		Plays: []game.Play{{Seat: 0, Move: "2:1"}},
	}.Replay()
	grade := line.Review(0).Grades[0]
	fmt.Println(grade.Played.Move, "gave up", grade.Loss(), "and", grade.Best.Move, "wins")
	// Output: 2:1 gave up 1 and 2:4 wins
}

// Saved games go on with these dice, so their numbers must never change.
func ExampleSeed_Dice() {
	dice := game.Seed(7).Dice(0, 0, game.ForRoll)
	fmt.Println(dice.RandomBetween(1, 100), dice.RandomBetween(1, 100))
	// Output: 67 62
}
