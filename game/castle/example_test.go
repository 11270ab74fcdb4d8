package castle_test

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
)

func Example() {
	kit, _ := castle.ParseKit([]byte("[[tool]]\nname = 'trowel'\nmin = 3\nmax = 9"))
	state, _ := kit.Start()
	state, _ = state.Apply(0, "trowel")
	state, _ = state.Apply(game.Chance, "7")
	fmt.Println(state.Story(game.Cast{Names: []string{"Sam", "Robin"}}))
	// Output: [You picked the trowel. It added 7 feet.]
}

func ExampleSolve() {
	solution, _ := castle.Solve(castle.Kits()[0])
	scores, _ := solution.Scores(52, 59, 0)
	fmt.Printf("%s %.3f\n", scores.Best().Move, scores.Best().Score)
	// Output: bucket 0.226
}
