package marbles

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/recess/recess/game"
)

func TestLostPairsMatchTheReference(t *testing.T) {
	reference, err := os.ReadFile("testdata/lost.csv")
	if err != nil {
		t.Fatal(err)
	}
	lost := []string{"heap1,heap2"}
	won, single := 0, 0
	for a := range 101 {
		for b := range 101 {
			solution, err := Solve([]int{a, b}, LastLoses)
			if err == nil && !solution.Wins && a <= b {
				lost = append(lost, fmt.Sprintf("%d,%d", a, b))
			}
			if a >= 10 && b >= 10 && solution.Wins {
				won++
				if len(solution.Moves) == 1 {
					single++
				}
			}
		}
	}
	if !slices.Equal(lost, strings.Fields(string(reference))) {
		t.Error("the lost pairs differ from testdata/lost.csv")
	}
	if won != 6956 || single != 2198 {
		t.Errorf("%d deals are won, %d by one move only", won, single)
	}
}

func TestOneHeapMatchesThePublishedSequences(t *testing.T) {
	a014586 := []uint16{0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 3, 2, 3, 4, 0}
	if got := computeValues(len(a014586) - 1); !slices.Equal(got, a014586) {
		t.Errorf("nim-values %v", got)
	}
	a030193 := []int{0, 2, 5, 7, 10, 12, 15, 17, 20, 22, 34, 39, 44, 52, 57, 62, 65, 67, 72, 85, 95}
	for heap := range 96 {
		if moverWins([]int{heap}, LastWins) == slices.Contains(a030193, heap) {
			t.Errorf("heap %d", heap)
		}
	}
}

// bruteForce searches the game tree, and knows nothing of nim-values.
type bruteForce struct {
	last  Ending
	known map[[4]int]bool
}

func (b bruteForce) winning(heaps [4]int) (moves []Take) {
	for i := range heaps {
		for k := 1; k*k <= heaps[i]; k++ {
			next := heaps
			next[i] -= k * k
			wins, ok := b.known[next]
			if !ok {
				wins = len(b.winning(next)) > 0 || (next == [4]int{} && b.last == LastLoses)
				b.known[next] = wins
			}
			if !wins {
				moves = append(moves, Take{i + 1, k * k})
			}
		}
	}
	return moves
}

func TestSolveMatchesBruteForce(t *testing.T) {
	for _, last := range []Ending{LastLoses, LastWins} {
		brute := bruteForce{last, map[[4]int]bool{}}
		for count, size := range map[int]int{1: 1500, 2: 90, 3: 32, 4: 12} {
			for n := 1; n < int(math.Pow(float64(size), float64(count))); n++ {
				heaps := [4]int{n % size, n / size % size, n / size / size % size, n / size / size / size}
				if got, _ := Solve(heaps[:count], last); !slices.Equal(got.Moves, brute.winning(heaps)) {
					t.Fatalf("%v, last %s: %v, want %v", heaps, last, got.Moves, brute.winning(heaps))
				}
			}
		}
	}
}

func TestSolveIsSafeToShare(t *testing.T) {
	var group sync.WaitGroup
	for i := range 6 {
		group.Go(func() {
			heap := 2000 + 1000*i
			if got, err := Solve([]int{heap, heap}, LastWins); err != nil || got.Wins {
				t.Errorf("twin heaps of %d: %v, %v", heap, got, err)
			}
		})
	}
	group.Wait()
}

func TestLevelFiveNeverLetsAWinGo(t *testing.T) {
	for _, last := range []Ending{LastLoses, LastWins} {
		brute := bruteForce{last, map[[4]int]bool{}}
		for n := 1; n < 101*101; n++ {
			heaps := [4]int{n % 101, n / 101}
			take, _ := ParseMove(State{heaps: heaps[:2], last: last}.Choose(0, 5, game.Seed(n).Dice(0, 0, game.ForPick)))
			if winning := brute.winning(heaps); len(winning) > 0 && !slices.Contains(winning, take) {
				t.Fatalf("%v, last %s: took %v", heaps, last, take)
			}
		}
	}
}

func TestLevelFiveResistsWithTheFewestWinningReplies(t *testing.T) {
	brute := bruteForce{LastLoses, map[[4]int]bool{}}
	share := func(left []int) float64 {
		return float64(len(brute.winning([4]int(left)))) / float64(len(at(left...).Moves(0)))
	}
	for heap := 4; heap <= 60; heap++ {
		heaps := []int{heap, heap, 0, 0}
		if moverWins(heaps, LastLoses) {
			continue
		}
		chosen := share(at(heaps...).perfect().from(heaps))
		for take := range takes(heaps) {
			if share(take.from(heaps)) < chosen {
				t.Errorf("%v: %v is harder to answer", heaps, take)
			}
		}
	}
}

// exactScore is the chance that the first level beats the second, over all
// deals and with each starting half of the games.
func exactScore(levels [2]game.Level) (score float64) {
	var wins [2][101][101]float64 // for each level, when it is to move
	wins[0][0][0] = 1
	wins[1][0][0] = 1
	for n := 1; n < 101*101; n++ {
		heaps := []int{n / 101, n % 101}
		for mover, level := range levels {
			for take, chance := range policy(heaps, level) {
				left := take.from(heaps)
				wins[mover][heaps[0]][heaps[1]] += chance * (1 - wins[1-mover][left[0]][left[1]])
			}
		}
		if min(heaps[0], heaps[1]) >= 10 {
			score += (wins[0][heaps[0]][heaps[1]] + 1 - wins[1][heaps[0]][heaps[1]]) / 2 / (91 * 91)
		}
	}
	return score
}

func policy(heaps []int, level game.Level) map[Take]float64 {
	if at(heaps...).playsPerfectly(level) {
		take, _ := ParseMove(at(heaps...).Choose(0, level, nil)) // nil dice: it must not be random
		return map[Take]float64{take: 1}
	}
	chances, filled := map[Take]float64{}, min(heaps[0], 1)+min(heaps[1], 1)
	for take := range takes(heaps) {
		chances[take] = 1 / float64(filled*root(heaps[take.Heap-1]))
	}
	return chances
}

func TestEachLevelBeatsTheOneBelowExactly(t *testing.T) {
	for level, want := range map[game.Level]float64{2: 0.62, 3: 0.66, 4: 0.81, 5: 0.94} {
		score := exactScore([2]game.Level{level, level - 1})
		t.Logf("level %d beats level %d in %.1f%%", level, level-1, 100*score)
		if math.Abs(score-want) > 0.01 {
			t.Errorf("level %d: want about %.0f%%", level, 100*want)
		}
	}
}

func BenchmarkSolveLargestHeaps(b *testing.B) {
	for b.Loop() {
		largeValues.Store(nil)
		if _, err := Solve([]int{MaxSolvable, MaxSolvable - 1}, LastLoses); err != nil {
			b.Fatal(err)
		}
	}
}
