package art

import (
	"testing"

	"github.com/recess/recess/game/beach"
)

func TestEveryPrizeAndTwistHasItsPicture(t *testing.T) {
	for _, prize := range beach.AllPrizes().List() {
		if len(prizes[string(prize)]) == 0 {
			t.Errorf("no picture of the %s", prize)
		}
	}
	for _, twist := range beach.Twists() {
		if _, known := PlaceWith(string(twist)); !known {
			t.Errorf("no beach for %s", twist)
		}
	}
}
