package marbles_test

import (
	"errors"
	"fmt"

	"github.com/recess/recess/game/marbles"
)

func Example() {
	state, _ := marbles.Setup{Heaps: []int{3, 9}, Last: marbles.LastLoses}.Start()
	_, err := state.Apply(0, "2:16")
	fmt.Println(err, errors.Is(err, marbles.ErrTooMany))
	state, _ = state.Apply(0, "2:9")
	fmt.Println(state.Moves(1))
	// Output:
	// Too many! Choose a square number from 1 to 9. true
	// [1:1]
}

func ExampleSolve() {
	solution, _ := marbles.Solve([]int{3, 9}, marbles.LastLoses)
	fmt.Println(solution.Wins, solution.Moves)
	// Output: true [4 from heap 2 9 from heap 2]
}
