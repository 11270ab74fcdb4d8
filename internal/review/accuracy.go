package review

import (
	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/model"
)

// Accuracy is how much of what was at stake the seat's picks kept, in per cent.
// On each turn the stake is the gap between the best move and the worst.
// It reports false if no pick could have made a difference.
func (r Report) Accuracy() (int, bool) {
	var atStake, givenUp float64
	for turn, grade := range r.Grades {
		if grade.Seat != r.Seat {
			continue
		}
		worst := grade.Best.Score
		for _, rating := range grade.Ratings {
			worst = min(worst, rating.Score)
		}
		atStake += grade.Best.Score - worst
		if r.Slip(turn) {
			givenUp += grade.Loss()
		}
	}
	if atStake < game.Tolerance {
		return 0, false
	}
	return int(100*(1-givenUp/atStake) + game.Tolerance), true
}

// Stars adds the star for accuracy, if it is due, to those that the game has earned without a review.
func (r Report) Stars(earned model.Stars) model.Stars {
	accuracy, known := r.Accuracy()
	if earned == model.ForNoHelp && known && accuracy >= model.HighAccuracy {
		return model.ForAccuracy
	}
	return earned
}
