package castle

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/recess/recess/game"
)

func builtInKit(name string) Kit {
	return Kits()[slices.IndexFunc(Kits(), func(k Kit) bool { return k.Name == name })]
}

func TestScoresMatchTheReference(t *testing.T) {
	data, err := os.ReadFile("testdata/scores.csv")
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(rows) != 31 {
		t.Fatal(len(rows), err)
	}
	for _, row := range rows[1:] {
		first, _ := strconv.Atoi(row[2])
		second, _ := strconv.Atoi(row[3])
		scores, err := solved(builtInKit(row[0])).Scores(first, second, map[string]game.Seat{"second": 1}[row[1]])
		if err != nil {
			t.Fatal(err)
		}
		for i, cell := range row[4:] {
			if want, _ := strconv.ParseFloat(cell, 64); math.Abs(scores[i].Score-want) > 1e-9 {
				t.Errorf("%v: %v", row, scores[i])
			}
		}
	}
}

func TestBalanceMatchesTheReference(t *testing.T) {
	for name, want := range map[string]string{
		"standard": "0.463092 6.14 0.16/0.295765 0.36/0.381216 0.13/0.360887 0.35/0.220078 []",
		"classic": "0.491233 4.61 0.97/0.488320 0.00/0.013786 0.00/0.164454 0.03/0.015635 " +
			"[The shovel makes the other tools pointless: it is the best pick on 97% of turns.]",
	} {
		balance := solved(builtInKit(name)).Balance()
		got := fmt.Sprintf("%.6f %.2f ", balance.Perfect, balance.Rounds)
		for _, tool := range balance.Tools {
			got += fmt.Sprintf("%.2f/%.6f ", tool.Share, tool.Alone)
		}
		got += fmt.Sprint(balance.Warnings)
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestEveryMachineMatters(t *testing.T) {
	balance := solved(builtInKit("machinery")).Balance()
	if len(balance.Tools) != 6 || len(balance.Warnings) > 0 {
		t.Errorf("%d tools, warnings %q", len(balance.Tools), balance.Warnings)
	}
	for _, tool := range balance.Tools {
		if tool.Share < 0.08 {
			t.Errorf("the %s is best on %.3f of turns", tool.Name, tool.Share)
		}
	}
}

// backward fills in a solution by summing each tool's range directly, with
// each seat's score made from the tools' by combine.
func backward(kit Kit, combine func(first, second int, seat game.Seat, tools game.Ratings) float64) *Solution {
	s := &Solution{kit: kit, worths: newWorths(kit, drawScore)}
	for first := kit.reach() - 1; first >= 0; first-- {
		for second := kit.Goal - 1; second >= 0; second-- {
			s.toMove[1][first][second] = 1 - combine(first, second, 1, s.scores(first, second, 1))
			if first < kit.Goal {
				s.toMove[0][first][second] = combine(first, second, 0, s.scores(first, second, 0))
			}
		}
	}
	return s
}

func solveDirectly(kit Kit) *Solution {
	return backward(kit, func(_, _ int, _ game.Seat, tools game.Ratings) float64 { return tools.Best().Score })
}

func TestRunningSumsAndChartMatchDirectSumsOnRandomKits(t *testing.T) {
	for seed := range game.Seed(25) {
		dice := seed.Dice(0, 0, game.ForDeal)
		kit := Kit{Goal: dice.RandomBetween(10, 40)}
		for i := range dice.RandomBetween(1, 5) {
			low := dice.RandomBetween(1, 15)
			kit.Tools = append(kit.Tools, Tool{fmt.Sprint("t", i), low, dice.RandomBetween(low, 45)})
		}
		fast, slow := solved(kit), solveDirectly(kit)
		for seat := range game.Seat(2) {
			for first, row := range fast.Chart(seat) {
				for second, pick := range row {
					if math.Abs(fast.toMove[seat][first][second]-slow.toMove[seat][first][second]) > 1e-8 ||
						kit.Tools[pick.Tool].Name != string(slow.scores(first, second, seat).Best().Move) {
						t.Fatalf("%v differs at %d, %d for seat %d", kit, first, second, seat)
					}
				}
			}
		}
	}
}

func TestEachLevelBeatsTheOneBelowExactly(t *testing.T) {
	kit := Kits()[0]
	charts := [2][][]Pick{solved(kit).Chart(0), solved(kit).Chart(1)}
	firstScore := func(levels ...game.Level) float64 {
		return backward(kit, func(first, second int, seat game.Seat, tools game.Ratings) (score float64) {
			for i, tool := range tools {
				score += tool.Score * chance(levels[seat], i == int(charts[seat][first][second].Tool))
			}
			return score
		}).toMove[0][0][0]
	}
	for level := game.MinLevel + 1; level <= game.MaxLevel; level++ {
		score := (firstScore(level, level-1) + 1 - firstScore(level-1, level)) / 2
		t.Logf("level %d scores %.1f%% against level %d", level, 100*score, level-1)
		if score < 0.52 {
			t.Errorf("level %d is not clearly ahead", level)
		}
	}
}

func TestTheCacheIsSharedAndBounded(t *testing.T) {
	var group sync.WaitGroup
	for i := range 4 * cacheSize {
		group.Go(func() {
			kit := Kit{Goal: 10 + i/2, Tools: []Tool{{"five", 5, 5}}}
			if scores, err := solved(kit).Scores(0, 0, 0); err != nil || scores[0].Score != 0.5 {
				t.Errorf("goal %d: %v, %v", kit.Goal, scores, err)
			}
		})
	}
	group.Wait()
	if len(cache.recent) != cacheSize {
		t.Errorf("the cache holds %d kits", len(cache.recent))
	}
}

func BenchmarkSolveStandard(b *testing.B) {
	kit := Kits()[0]
	for b.Loop() {
		solve(kit, kit.Tools)
	}
}

func BenchmarkSolveLargest(b *testing.B) {
	kit := Kit{Goal: maxGoal}
	for i := range MaxTools {
		kit.Tools = append(kit.Tools, Tool{fmt.Sprint("t", i), 1 + i, maxFeet - i})
	}
	for b.Loop() {
		solve(kit, kit.Tools)
	}
	fast, start := b.Elapsed()/time.Duration(b.N), time.Now()
	solveDirectly(kit)
	b.ReportMetric(float64(time.Since(start))/float64(fast), "x-faster-than-direct")
}

func TestChoosingWellIsWorthNineteenPointsInTheContestKit(t *testing.T) {
	balance := solved(builtInKit("contest")).Balance()
	habit := 0.0
	for _, tool := range balance.Tools {
		habit = max(habit, tool.Alone)
	}
	if got := fmt.Sprintf("%.3f %.3f", balance.Perfect, habit); got != "0.457 0.263" {
		t.Errorf("perfect play and the best habit score %s", got)
	}
}
