package marbles

import "github.com/recess/recess/game"

// MaxGrade is the hardest grade of puzzle.
const MaxGrade = 10

var grades = [MaxGrade]struct{ heaps, fewest, most int }{
	{1, 4, 12}, {1, 13, 30}, {2, 2, 9}, {2, 5, 16}, {2, 10, 30},
	{2, 20, 60}, {3, 3, 15}, {2, 50, 100}, {3, 15, 50}, {3, 50, 150},
}

// Puzzle returns a position with exactly one winning move among several.
// Grade 1 is one small heap and [MaxGrade] three large ones.
func Puzzle(grade int, dice *game.Dice) State {
	shape := grades[min(max(grade, 1), MaxGrade)-1]
	heaps := make([]int, shape.heaps)
	for {
		for i := range heaps {
			heaps[i] = dice.RandomBetween(shape.fewest, shape.most)
		}
		if len(winningTakes(heaps, LastLoses)) == 1 {
			return State{heaps: heaps, last: LastLoses}
		}
	}
}
