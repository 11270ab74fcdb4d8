package game

import (
	"slices"
	"testing"
)

func TestRandomBetweenIsUniformWithBothEnds(t *testing.T) {
	dice, counts := Seed(1).Dice(0, 0, ForRoll), map[int]int{}
	for range 60_000 {
		counts[dice.RandomBetween(-2, 3)]++
	}
	for n := -2; n <= 3; n++ {
		if counts[n] < 9700 || counts[n] > 10_300 || len(counts) != 6 {
			t.Fatalf("counts are %v", counts)
		}
	}
}

func TestDiceDependOnEveryPartOfTheQuestionAndNothingElse(t *testing.T) {
	var firsts []int
	for _, dice := range []*Dice{
		Seed(1).Dice(0, 0, ForRoll), Seed(2).Dice(0, 0, ForRoll), Seed(1).Dice(1, 0, ForRoll),
		Seed(1).Dice(0, 1, ForRoll), Seed(1).Dice(0, 0, ForPick),
	} {
		firsts = append(firsts, dice.RandomBetween(0, 1e9))
	}
	if again := Seed(1).Dice(0, 0, ForRoll).RandomBetween(0, 1e9); again != firsts[0] {
		t.Errorf("the same question gave %d, then %d", firsts[0], again)
	}
	slices.Sort(firsts)
	if len(slices.Compact(firsts)) != 5 {
		t.Errorf("different questions share dice: %v", firsts)
	}
}
