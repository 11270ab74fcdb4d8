package game

import (
	"slices"
	"testing"
)

// estimated is a game that counts how often it is judged. A seat's rating is its number.
type estimated struct {
	State
	judged *int
}

func (estimated) Turn() int    { return 0 }
func (estimated) Basis() Basis { return Estimate }

func (e estimated) Judge(seat Seat, _ *Dice) Ratings {
	*e.judged++
	return Ratings{{Move: "only", Score: float64(seat)}}
}

func TestCopiesOfATurnEstimateEachSeatOnce(t *testing.T) {
	judged := 0
	state := estimated{judged: &judged}
	turn := Turn{Before: state}.endingIn(state)
	for _, copied := range []Turn{turn, turn} {
		for seat := range Seat(2) {
			ratings := copied.Rate(seat)
			if want := (Ratings{{Move: "only", Score: float64(seat)}}); !slices.Equal(ratings, want) {
				t.Errorf("seat %d is rated %v, want %v", seat, ratings, want)
			}
			ratings[0].Move = "changed by a caller"
		}
	}
	if judged != 2 {
		t.Errorf("two seats were judged %d times", judged)
	}
}
