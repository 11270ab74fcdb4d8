package catalog

import (
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/model"
)

func TestEveryRivalHasAShortLineForEveryMoment(t *testing.T) {
	for level, voice := range voices {
		for moment := Greeting; moment <= YouWon; moment++ {
			if len(voice[moment]) == 0 {
				t.Errorf("level %d has nothing to say at moment %d", level+1, moment)
			}
			for _, line := range voice[moment] {
				if len(line) > 40 {
					t.Errorf("%q is too long", line)
				}
			}
		}
	}
}

func TestARemarkAnswersWhatHappened(t *testing.T) {
	kit := castle.Kit{Goal: 40, Tools: []castle.Tool{{Name: "shovel", Min: 1, Max: 29}}}
	seats := model.Seats{{Name: "Sam"}, {Name: "Robin", Level: 1}}
	for _, c := range []struct {
		rolls []game.Move
		want  Moment
	}{
		{nil, Greeting},
		{[]game.Move{"15", "14"}, NoMoment},
		{[]game.Move{"1", "14"}, YourBadRoll},
		{[]game.Move{"29"}, YourGoodRoll},
		{[]game.Move{"15", "2"}, MyBadRoll},
		{[]game.Move{"29", "14", "10", "14"}, NoMoment},
		{[]game.Move{"29", "14", "20", "14"}, YouWon},
		{[]game.Move{"14", "29", "14", "20"}, IWon},
		{[]game.Move{"20", "20", "20", "20"}, NeitherWon},
	} {
		record := game.Record{Setup: kit}
		for i, roll := range c.rolls {
			record.Plays = append(record.Plays, game.Play{Seat: game.Seat(i % 2), Move: "shovel"}, game.Play{Seat: game.Chance, Move: roll})
		}
		line, err := record.Replay()
		if err != nil {
			t.Fatal(err)
		}
		if remark, _ := castleEntry.RemarkOn(line.Turns, seats, 0); remark.Moment != c.want || remark.Seat != 1 {
			t.Errorf("after %v: %+v, not moment %d", c.rolls, remark, c.want)
		}
	}
}

func TestNobodySpeaksForAPerson(t *testing.T) {
	gone := model.Seats{{Name: "Sam"}, {Name: "Alex", Level: 3, Gone: "resigned"}}
	if remark, ok := beachEntry.RemarkOn(nil, gone, 0); ok {
		t.Errorf("a stand-in says %+v", remark)
	}
}
