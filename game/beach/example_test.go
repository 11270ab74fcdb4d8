package beach_test

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
)

func Example() {
	line, _ := game.Record{
		Setup: beach.Setup{Builders: 2},
		Plays: []game.Play{
			{Seat: game.Chance, Move: "2"}, // this round's sand is dry
			{Seat: game.Chance, Move: "0"}, // and the next is wet
			{Seat: 1, Move: "fetch"},       // seats pick in any order
			{Seat: 0, Move: "shovel"},
			{Seat: game.Chance, Move: "21"},
		},
	}.Replay()
	for _, sentence := range line.Now.Story(game.Cast{Names: []string{"Sam", "Robin"}}) {
		fmt.Println(sentence)
	}
	// Output:
	// You added only 10 feet with the shovel, short of water.
	// Robin fetched water.
}
