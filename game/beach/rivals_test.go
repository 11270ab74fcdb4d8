package beach

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/recess/recess/game"
)

// oneTool makes a turret when it can, fetches when short of water or past the
// goal, uses a find when it holds one, and otherwise sticks to its tool.
func oneTool(s State, seat game.Seat, tool Action) Action {
	me := s.builders[seat]
	switch {
	case s.obstacle(seat, Turret) == none:
		return Turret
	case s.obstacle(seat, Turret) == tooDry, me.Water < s.mixing(tool), me.Height >= Goal:
		return Fetch
	}
	for _, find := range s.crate(seat) {
		if s.obstacle(seat, find) == none {
			return find
		}
	}
	return tool
}

func TestLevelFiveBeatsEveryOneToolHabit(t *testing.T) {
	skipIfShort(t)
	const games = 400
	for _, tool := range []Action{Pail, Bucket, Shovel} {
		t.Run(tool.String(), func(t *testing.T) {
			t.Parallel()
			wins := 0
			for seed := range game.Seed(games) {
				line := opening(t, 2, seed)
				for !line.Now.Winners().Over() {
					s := line.Now.(State)
					line = play(t, line, seed, 0, s.Choose(0, 5, seed.Dice(s.Turn(), 0, game.ForPick)))
					line = play(t, line, seed, 1, oneTool(s, 1, tool).Move())
				}
				if line.Now.Winners().Score(0) == 1 {
					wins++
				}
			}
			t.Logf("against the %s, level 5 won %.1f%% of %d games", tool, 100*float64(wins)/games, games)
			if wins < games*70/100 {
				t.Error("want at least 70%")
			}
		})
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	skipIfShort(t)
	const games = 200
	for level := game.MinLevel + 1; level <= game.MaxLevel; level++ {
		t.Run(fmt.Sprint("level ", level), func(t *testing.T) {
			t.Parallel()
			score := selfPlay(t, games, level, level-1).Seats[0]
			t.Logf("scored %.1f%% in %d games", 100*score, games)
			if score <= 0.5 {
				t.Error("want more than half")
			}
		})
	}
}

// The seats' shares need more games than a test can play; see `recess balance beach`.
func TestShortBalanceRun(t *testing.T) {
	skipIfShort(t)
	for _, levels := range [][]game.Level{{5, 5}, {5, 5, 5}, {5, 5, 5, 5}} {
		t.Run(fmt.Sprint(len(levels), " builders"), func(t *testing.T) {
			t.Parallel()
			b := selfPlay(t, 60, levels...)
			t.Logf("%.1f rounds, %.3f", b.Rounds, slices.Sorted(maps.Values(b.Actions)))
			if b.Rounds < 8 || b.Rounds > 16 || b.Tide >= 0.02 {
				t.Errorf("%.1f rounds, %.3f ended by the tide", b.Rounds, b.Tide)
			}
			least := map[game.Move]float64{"pail": 0.05, "bucket": 0.05, "shovel": 0.05, "knock": 0.02}
			for action, share := range b.Actions {
				if share > 0.3 || share < least[action] {
					t.Errorf("%s is picked on %.3f of turns", action, share)
				}
			}
		})
	}
}

// Whatever the others have secretly picked and whatever the game's dice hold,
// a rival's choice, ratings and hints are the same.
func TestRivalsSeeNoSecretPickAndNoFutureRoll(t *testing.T) {
	for seed := range game.Seed(2) {
		whole, err := SelfPlay([]game.Level{2, 2, 2}, seed)
		if err != nil {
			t.Fatal(err)
		}
		for _, turn := range whole.Turns {
			mind := func(s game.State) string {
				thoughts := fmt.Sprint(s.Judge(0, seed.Dice(0, 0, game.ForSearch)))
				for level := game.MinLevel; level <= game.MaxLevel; level++ {
					thoughts += string(s.Choose(0, level, seed.Dice(0, 0, game.ForPick)))
				}
				return thoughts
			}
			want, seen := mind(turn.Before), ""
			for _, secret := range turn.Before.Moves(1) {
				picked, _ := turn.Before.Apply(1, secret)
				cheating := picked.(State)
				cheating.rolls = rolls{feet: [4]int{27, 1, 1}, knock: [4]int{20, 20, 20}}
				if mind(cheating) != want {
					t.Fatalf("seed %d: a secret %s or a planted roll changed a rival's mind", seed, secret)
				}
				if view := fmt.Sprintf("%#v", picked.SeenBy(0)); seen != "" && view != seen {
					t.Fatalf("seed %d: a secret %s shows through SeenBy", seed, secret)
				} else {
					seen = view
				}
			}
		}
	}
}

// BenchmarkDecide times level 5 at its slowest: four builders, and the whole game ahead.
func BenchmarkDecide(b *testing.B) {
	line, _ := SelfPlay([]game.Level{3, 3, 3, 3}, 1)
	for _, round := range []int{0, 3} {
		b.Run(fmt.Sprint("round ", round+1), func(b *testing.B) {
			for b.Loop() {
				line.Turns[round].Before.Choose(0, game.MaxLevel, game.Seed(1).Dice(0, 0, game.ForPick))
			}
		})
	}
}

func selfPlay(t *testing.T, games game.Seed, levels ...game.Level) Balance {
	t.Helper()
	var tally Tally
	for seed := range games {
		line, err := SelfPlay(levels, seed)
		if err != nil {
			t.Fatal(err)
		}
		tally.Add(line)
	}
	return tally.Balance()
}

func opening(t *testing.T, builders int, seed game.Seed) game.Timeline {
	t.Helper()
	line, err := game.Record{Setup: Setup{Builders: builders}}.Replay()
	if err == nil {
		line, err = line.Settle(seed)
	}
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func play(t *testing.T, line game.Timeline, seed game.Seed, seat game.Seat, move game.Move) game.Timeline {
	t.Helper()
	line, err := line.Play(game.Play{Seat: seat, Move: move}, seed)
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("plays many searched games")
	}
}
