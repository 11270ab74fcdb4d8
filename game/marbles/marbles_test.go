package marbles

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/recess/recess/game"
)

func at(heaps ...int) State { return State{heaps: heaps, last: LastLoses} }

func TestTypedMovesGetTheirOwnReasonInOrder(t *testing.T) {
	const allowed = " Choose a square number from 1 to 9."
	thirty := strings.Repeat("9", 30)
	for _, c := range []struct {
		heap, count string
		fault       error
		reason      string
	}{
		{"17", "abc", ErrNoHeap, "There is no heap 17."},
		{"0", "1", ErrNoHeap, "There is no heap 0."},
		{thirty, "1", ErrNoHeap, "There is no heap " + thirty + "."},
		{"x", "1", game.ErrNotation, "A whole number is needed. Choose a heap from 1 to 2."},
		{"2", "0", ErrEmptyHeap, "Heap 2 is empty."},
		{"1", "0", ErrTooFew, "Too few!" + allowed},
		{"1", "-4", ErrTooFew, "Too few!" + allowed},
		{"1", "-" + thirty, ErrTooFew, "Too few!" + allowed},
		{"1", "16", ErrTooMany, "Too many!" + allowed},
		{"1", "13", ErrTooMany, "Too many!" + allowed},
		{"1", thirty, ErrTooMany, "Too many!" + allowed},
		{"1", "6", ErrNotSquare, "Not a square!" + allowed},
		{"1", "", game.ErrNotation, "A whole number is needed." + allowed},
		{"1", "abc", game.ErrNotation, "A whole number is needed." + allowed},
		{"1", "4.5", game.ErrNotation, "A whole number is needed." + allowed},
		{"1", thirty + "x", game.ErrNotation, "A whole number is needed." + allowed},
	} {
		heap, err := at(12, 0).ReadHeap(c.heap)
		if err == nil {
			_, err = at(12, 0).ReadTake(heap, c.count)
		}
		if !errors.Is(err, c.fault) || err.Error() != c.reason {
			t.Errorf("heap %q, count %q: %v, want %s", c.heap, c.count, err, c.reason)
		}
	}
	for _, typed := range []string{"4", " 4 ", "04", "+4", "4\r"} {
		if take, err := at(12, 0).ReadTake(1, typed); err != nil || take.Count != 4 {
			t.Errorf("%q read as %v, %v", typed, take, err)
		}
	}
}

func TestOnlyTheLastMarbleOfAllEndsTheGame(t *testing.T) {
	for last, winner := range map[Ending]game.Seat{LastLoses: 0, LastWins: 1} {
		state, _ := State{heaps: []int{4, 1}, last: last}.Apply(0, "1:4")
		if state.Winners().Over() {
			t.Fatal("emptying one heap ended the game")
		}
		state, _ = state.Apply(1, "2:1")
		if !slices.Equal(state.Winners(), game.Winners{winner}) {
			t.Errorf("last %s: winners %v", last, state.Winners())
		}
	}
}

func TestSetupLimits(t *testing.T) {
	for _, heaps := range [][]int{nil, {0, 0}, {-1, 5}, {1000}, {1, 1, 1, 1, 1, 1}} {
		if _, err := (Setup{heaps, LastLoses}).Start(); err == nil {
			t.Errorf("%v was accepted", heaps)
		}
	}
	if _, err := (Setup{[]int{999, 0, 0, 0, 1}, LastWins}).Start(); err != nil {
		t.Error(err)
	}
}

func TestDealsReachBothEnds(t *testing.T) {
	var dealt []int
	for seed := range game.Seed(1000) {
		dealt = append(dealt, Deal(2, LastLoses, seed.Dice(0, 0, game.ForDeal)).Heaps...)
	}
	if slices.Min(dealt) != 10 || slices.Max(dealt) != 100 {
		t.Errorf("deals run from %d to %d", slices.Min(dealt), slices.Max(dealt))
	}
}

func TestRobinPicksAHeapAndThenASquare(t *testing.T) {
	const picks = 40_000
	want := map[game.Move]float64{"1:1": 0.5, "3:1": 0.125, "3:4": 0.125, "3:9": 0.125, "3:16": 0.125}
	got := map[game.Move]float64{}
	for seed := range game.Seed(picks) {
		got[at(3, 0, 24).Choose(0, 1, seed.Dice(0, 0, game.ForPick))] += 1.0 / picks
	}
	for move, share := range want {
		if math.Abs(got[move]-share) > 0.01 || len(got) != len(want) {
			t.Fatalf("shares are %v", got)
		}
	}
}

func TestHintStepsFromVerdictToReason(t *testing.T) {
	var got []string
	for _, hint := range at(3, 9).Hint(0, nil) {
		got = append(got, hint.Text)
	}
	want := []string{
		"You can win from here.", "Look at heap 2.", "Take 9 from heap 2.",
		"That leaves 3 and 0, a trap where every move has a winning answer: if they take 1 from heap 1, you take 1 from heap 1.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if first := at(0, 3).Hint(0, nil)[0].Text; !strings.Contains(first, "cannot force a win") {
		t.Errorf("a lost position is called %q", first)
	}
}

func TestPuzzlesHaveOneAnswerAmongSeveralMoves(t *testing.T) {
	for grade := 1; grade <= MaxGrade; grade++ {
		for seed := range game.Seed(30) {
			puzzle := Puzzle(grade, seed.Dice(0, 0, game.ForDeal))
			if len(winningTakes(puzzle.heaps, LastLoses)) != 1 || len(puzzle.Moves(0)) < 2 {
				t.Fatalf("grade %d: %v", grade, puzzle.heaps)
			}
		}
	}
}

func FuzzNotation(f *testing.F) {
	for _, move := range []string{"1:4", "2:9", "0:0", "1:-1", "1:04", ":", "1:99999999999999999999"} {
		f.Add(move)
	}
	state := at(20, 9, 0)
	f.Fuzz(func(t *testing.T, move string) {
		_, err := state.Apply(0, game.Move(move))
		if listed := slices.Contains(state.Moves(0), game.Move(move)); listed != (err == nil) {
			t.Errorf("%q: listed is %v, but the error is %v", move, listed, err)
		}
		if take, err := state.ReadTake(1, move); err == nil && !slices.Contains(state.Moves(0), take.Move()) {
			t.Errorf("%q was read as the illegal %v", move, take)
		}
	})
}
