package castle

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/recess/recess/game"
)

func TestReasonsAgreeWithTheSolver(t *testing.T) {
	seen := map[string]int{}
	for _, kit := range Kits() {
		highest := slices.MaxFunc(kit.Tools, func(a, b Tool) int { return a.Max - b.Max }).Max
		dice := game.Seed(1).Dice(0, 0, game.ForDeal)
		for range 2000 {
			seat := game.Seat(dice.RandomBetween(0, 1))
			heights := [2]int{dice.RandomBetween(0, kit.Goal-1+int(seat)*highest), dice.RandomBetween(0, kit.Goal-1)}
			state, err := kit.At(heights[0], heights[1], seat)
			if err != nil {
				t.Fatal(err)
			}
			best := game.Rate(state, seat).Best()
			tool := kit.named(best.Move)
			needed := heights[0] - heights[1] + 1
			goodRolls := 0
			for feet := tool.Min; feet <= tool.Max; feet++ {
				if feet >= needed {
					goodRolls++
				}
			}
			said := state.Explain(best.Move)
			has := func(format string, values ...any) bool { return strings.Contains(said, fmt.Sprintf(format, values...)) }
			for claim, holds := range map[string]bool{
				"You are ahead":   best.Score > 0.5,
				"You are behind":  best.Score < 0.5,
				"It is close":     math.Abs(best.Score-0.5) < 0.06,
				"be steady":       has("the %s adds at least %d", tool.Name, tool.Min),
				"be wild":         has("the %s can add %d", tool.Name, highest),
				"can reach":       has("can reach %d ", heights[1-seat]+highest),
				"has finished":    heights[0] >= kit.Goal && has("at %d, so you need %d ", heights[0], needed),
				"adds that on":    has("The %s adds that on %d of its %d ", tool.Name, goodRolls, tool.Max-tool.Min+1),
				"No tool can add": highest < needed,
			} {
				if strings.Contains(said, claim) {
					seen[claim]++
					if !holds {
						t.Errorf("%s at %v, seat %d, scoring %.3f: %q", kit.Name, heights, seat, best.Score, said)
					}
				}
			}
		}
	}
	if len(seen) != 9 {
		t.Errorf("only these reasons were given: %v", seen)
	}
}

// roundsByEveryRoll follows each run of rolls to the goal.
func roundsByEveryRoll(tool Tool, short, round int, chance float64, rounds []float64) {
	for feet := tool.Min; feet <= tool.Max; feet++ {
		each := chance / float64(tool.Max-tool.Min+1)
		if feet >= short {
			rounds[round] += each
		} else {
			roundsByEveryRoll(tool, short-feet, round+1, each, rounds)
		}
	}
}

func TestRoundsAndSpreadAreExact(t *testing.T) {
	dice := game.Seed(2).Dice(0, 0, game.ForDeal)
	for range 200 {
		tool := Tool{Min: dice.RandomBetween(1, 6)}
		tool.Max = tool.Min + dice.RandomBetween(0, 8)
		goal := dice.RandomBetween(1, 14)
		want := make([]float64, (goal+tool.Min-1)/tool.Min)
		roundsByEveryRoll(tool, goal, 0, 1, want)
		near := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
		if got := tool.Rounds(goal); !slices.EqualFunc(got, want, near) {
			t.Errorf("%+v to %d: %v, want %v", tool, goal, got, want)
		}
		variance := 0.0
		for feet := tool.Min; feet <= tool.Max; feet++ {
			off := float64(feet) - tool.Average()
			variance += off * off / float64(tool.Max-tool.Min+1)
		}
		if !near(tool.Spread(), math.Sqrt(variance)) {
			t.Errorf("%+v has a spread of %v", tool, tool.Spread())
		}
	}
}

func TestAKitIsReadBackAsItWasWritten(t *testing.T) {
	odd := Kit{Name: `Sam's "best" # kit`, Goal: 10, Tools: []Tool{{Name: `a\b = 铲`, Min: 1, Max: 500}, {Name: "[[tool]]", Min: 2, Max: 2}}}
	for _, kit := range append(Kits(), odd) {
		data, err := kit.TOML()
		if err != nil {
			t.Fatal(err)
		}
		if read, err := ParseKit(data); err != nil || !reflect.DeepEqual(read, kit) {
			t.Errorf("%+v, %v, from:\n%s", read, err, data)
		}
	}
	if _, err := (Kit{Goal: 100}).TOML(); err == nil {
		t.Error("a kit without tools was written")
	}
}
