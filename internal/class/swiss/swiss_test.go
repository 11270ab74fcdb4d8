package swiss

import (
	"slices"
	"testing"

	"github.com/recess/recess/game"
)

// history is who has met whom.
type history map[[2]int]bool

func (h history) met(a, b int) bool { return h[[2]int{min(a, b), max(a, b)}] }

// fewestRepeats tries every pairing of some players, with a bye for one of those who are due it if their number is odd.
func fewestRepeats(players []int, met func(a, b int) bool, dueBye func(int) bool) int {
	if len(players) == 0 {
		return 0
	}
	fewest := len(players) + 100
	if len(players)%2 == 1 && dueBye(players[0]) {
		fewest = fewestRepeats(players[1:], met, dueBye)
	}
	for i := 1; i < len(players); i++ {
		repeats := fewestRepeats(slices.Concat(players[1:i], players[i+1:]), met, dueBye)
		if met(players[0], players[i]) {
			repeats++
		}
		fewest = min(fewest, repeats)
	}
	return fewest
}

// checkRound fails unless everybody is placed once and the bye is fair. It returns the repeated pairs.
func checkRound(t *testing.T, byes []int, met func(a, b int) bool, pairs [][2]int, bye int) (repeats int) {
	t.Helper()
	var placed []int
	for _, pair := range pairs {
		placed = append(placed, pair[0], pair[1])
		if met(pair[0], pair[1]) {
			repeats++
		}
	}
	if bye != Nobody {
		placed = append(placed, bye)
	}
	slices.Sort(placed)
	if len(placed) != len(byes) || len(slices.Compact(placed)) != len(byes) || bye != Nobody && byes[bye] != slices.Min(byes) {
		t.Fatalf("with byes %v: %v, and a bye for %d", byes, pairs, bye)
	}
	return repeats
}

func TestNoPairIsRepeatedWhereThatCanBeAvoided(t *testing.T) {
	for seed := range game.Seed(3000) {
		dice := seed.Dice(0, 0, game.ForDeal)
		byes := make([]int, dice.RandomBetween(1, 10))
		density := dice.RandomBetween(20, 90)
		past := history{}
		var players []int
		for a := range byes {
			players = append(players, a)
			byes[a] = dice.RandomBetween(0, 1)
			for b := range a {
				past[[2]int{b, a}] = dice.RandomBetween(1, 100) <= density
			}
		}
		pairs, bye := Pair(byes, past.met)
		want := fewestRepeats(players, past.met, func(player int) bool { return byes[player] == slices.Min(byes) })
		if got := checkRound(t, byes, past.met, pairs, bye); got != want {
			t.Fatalf("seed %d: %v has %d repeats, where %d would do", seed, pairs, got, want)
		}
	}
}

func TestNobodyHasASecondByeBeforeEverybodyHasHadOne(t *testing.T) {
	for _, players := range []int{3, 7, 31, 499} {
		byes := make([]int, players)
		past := history{}
		for round := range min(2*players, 40) {
			pairs, bye := Pair(byes, past.met)
			if repeats := checkRound(t, byes, past.met, pairs, bye); repeats > 0 && round < players/2 {
				t.Fatalf("round %d of %d players has %d repeats", round+1, players, repeats)
			}
			byes[bye]++
			for _, pair := range pairs {
				past[pair] = true
			}
		}
		if slices.Max(byes)-slices.Min(byes) > 1 {
			t.Errorf("the byes are %v", byes)
		}
	}
}

func TestNeighboursMeetAndTheLastHasTheBye(t *testing.T) {
	pairs, bye := Pair(make([]int, 7), history{{0, 1}: true}.met)
	if !slices.Equal(pairs, [][2]int{{0, 2}, {1, 3}, {4, 5}}) || bye != 6 {
		t.Errorf("%v, and a bye for %d", pairs, bye)
	}
}
