package beach

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/recess/recess/game"
)

var anybody = game.Cast{Names: []string{"Sam", "Robin", "Wren", "Finch"}}

func TestEachWaterShortLosesAnEqualPartOfHalfTheRoll(t *testing.T) {
	for move, want := range map[game.Move][2]int{
		"bucket": {24, 1}, "bucket 3": {21, 2}, "bucket 2": {18, 3}, "bucket 1": {15, 4}, "bucket 0": {12, 5},
		"shovel":   {22, 0}, // it needs 6, and takes all there is
		"shovel 3": {18, 2},
	} {
		start := positionIn(Usual(2), Dry, Builder{Water: 5}, Builder{})
		me := playRound(t, start, []game.Move{move, "fetch"}, 24).builders[0]
		if got := [2]int{me.Height, me.Water}; got != want {
			t.Errorf("%s: feet and water %v, want %v", move, got, want)
		}
	}
}

func TestAKnockTakesItsToolsRangeAndWater(t *testing.T) {
	for _, c := range []struct {
		move       game.Move
		water      int
		tool       Action
		roll       span
		waterAfter int
	}{
		{"knock", 5, Shovel, span{8, 30}, 2},
		{"knock", 2, Bucket, span{11, 25}, 0},
		{"knock", 1, Pail, span{8, 11}, 1},
		{"knock pail", 5, Pail, span{8, 11}, 5},
		{"knock bucket", 5, Bucket, span{11, 25}, 3},
	} {
		start := positionIn(Usual(2), Damp, Builder{Water: c.water}, Builder{Height: 40})
		picked, _ := start.Apply(0, c.move)
		picked, _ = picked.Apply(1, "pail")
		if roll, _ := picked.Roll(); (span{roll.Low, roll.High}) != c.roll {
			t.Errorf("%+v rolls %+v", c, roll)
		}
		end := playRound(t, start, []game.Move{c.move, "pail"}, c.roll.high, 10)
		if end.last[0].Tool != c.tool || end.builders[0].Water != c.waterAfter || end.builders[0].Height != c.roll.high || end.builders[1].Height != 50-c.roll.high {
			t.Errorf("%+v came to %+v and %+v", c, end.last[0], end.builders)
		}
	}
}

func TestTheHardestOfSeveralKnocksLands(t *testing.T) {
	start := positionIn(Usual(3), Wet, Builder{}, Builder{}, Builder{Height: 40})
	end := playRound(t, start, []game.Move{"knock pail", "knock", "pail"}, 9, 25, 10)
	if got := [3]int{end.builders[0].Height, end.builders[1].Height, end.builders[2].Height}; got != [3]int{25, 25, 25} {
		t.Errorf("heights %v", got)
	}
}

func TestTheSecondWordIsReadAsPeopleTypeIt(t *testing.T) {
	s := positionIn(Usual(2), Damp, Builder{Height: 30, Water: 2, holdsCrate: true}, Builder{Height: 40})
	for typed, want := range map[string]game.Move{
		"shovel 1": "shovel 1", " SHOVEL  01 ": "shovel 1", "3 0": "shovel 0", "shovel with 1 water": "shovel 1",
		"shovel 2": "shovel", "pail 0": "pail", "truck 0": "dump truck 0", "dump truck 1": "dump truck",
		"knock pail": "knock pail", "Knock with the pail": "knock pail", "6 1": "knock pail", "knock bucket": "knock",
	} {
		if got, err := s.ReadAction(0, typed); got != want {
			t.Errorf("%q was read as %q, want %q: %v", typed, got, want, err)
		}
	}
	for typed, want := range map[string]string{
		"shovel 3": "only 2 water", "bucket 3": "needs only 2 water on damp", "shovel 99999999999999999999": "needs only 3",
		"shovel -1": "from 0 to 2", "shovel lots": "from 0 to 2", "pail 1": "needs no water", "fetch 1": "type just fetch",
		"knock shovel": "needs 3 water, and you have 2", "knock hose": "the pail, the bucket or the shovel",
		"barrow 1": "not in your crate", "rake 1": "from 1 to 8", "": "from 1 to 8", "shovel 1 1": "from 1 to 8",
	} {
		if _, err := s.ReadAction(0, typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}

func TestTheFirstRulesHaveNoSecondWord(t *testing.T) {
	s := beachOf(Damp, Builder{Water: 5}, Builder{Height: 9})
	if got := s.Moves(0); !slices.Equal(got, []game.Move{"pail", "bucket", "shovel", "fetch", "knock"}) {
		t.Errorf("the moves are %q", got)
	}
	for _, typed := range []string{"shovel 1", "knock pail"} {
		if _, err := s.ReadAction(0, typed); err == nil || !strings.Contains(err.Error(), "no choice of water or tool") {
			t.Errorf("%q: %v", typed, err)
		}
	}
	if data, _ := json.Marshal(Setup{Builders: 2}); string(data) != `{"builders":2}` {
		t.Errorf("their setup is written %s", data)
	}
}

func TestTheTideComesWhenTheSetupSays(t *testing.T) {
	s := positionIn(Usual(2), Wet, Builder{Height: 90}, Builder{Height: 30, Turrets: 1})
	s.played = Usual(2).Tide - 2
	s = playRound(t, s, []game.Move{"fetch", "fetch"})
	if s.Winners().Over() || !slices.Contains(s.Notices(0, anybody), "Last round: turrets count before feet.") {
		t.Fatalf("a round before the tide: %v, %q", s.Winners(), s.Notices(0, anybody))
	}
	if got := playRound(t, s, []game.Move{"fetch", "fetch"}).Winners(); !slices.Equal(got, game.Winners{1}) {
		t.Errorf("at the tide: %v", got)
	}
}

func TestEverySkillLevelMovesTheBucketAndTheShovel(t *testing.T) {
	before := Usual(2)
	for skill := 2; skill <= MaxSkill; skill++ {
		after := before
		after.Skill = skill
		was, now := before.SkilledTools(), after.SkilledTools()
		if now.Bucket.Max <= was.Bucket.Max || now.Shovel.Max <= was.Shovel.Max {
			t.Errorf("skill %d turns %+v into %+v", skill, was, now)
		}
		before = after
	}
}

func TestABadSetupIsRefusedByName(t *testing.T) {
	for want, edit := range map[string]string{
		"round 6 to 20":          `{"tide": 21}`,
		"no twist called":        `{"twist": "snow"}`,
		"no prize called":        `{"prizes": ["wand"]}`,
		"at most 4 prizes":       `{"prizes": ["kite", "dune", "clay", "crab", "yoke"]}`,
		"within 1 to 60":         `{"tools": {"bucket": {"min": 9, "max": 8}}}`,
		"0 for the pail":         `{"tools": {"pail": {"size": 1}}}`,
		"the rivals' skill":      `{"rival_skill": 21}`,
		"1 to 10 per cent":       `{"skill_step": -1}`,
		"twist or a prize needs": `{"twist": "rain", "no_turrets": true}`,
	} {
		setup := Usual(2)
		err := json.Unmarshal([]byte(edit), &setup)
		if err == nil {
			_, err = setup.Start()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", edit, err, want)
		}
	}
}

// anySetup has the first rules, or today's with any twist and prizes.
func anySetup(r *rapid.T) Setup {
	builders := rapid.IntRange(2, MaxBuilders).Draw(r, "builders")
	if rapid.IntRange(0, 4).Draw(r, "rules") == 0 {
		return Setup{Builders: builders}
	}
	setup := Usual(builders)
	setup.Skill = rapid.IntRange(0, MaxSkill).Draw(r, "skill")
	setup.RivalSkill = rapid.IntRange(0, MaxSkill).Draw(r, "rivals' skill")
	setup.Twist = rapid.SampledFrom(append(Twists(), "")).Draw(r, "twist")
	setup.Sets = rapid.Bool().Draw(r, "sets")
	setup.Carving = rapid.Bool().Draw(r, "carving")
	for _, prize := range rapid.SliceOfN(rapid.SampledFrom(AllPrizes().List()), 0, Slots).Draw(r, "prizes") {
		setup.Prizes = setup.Prizes.With(prize)
	}
	return setup
}

func TestAnyPlayKeepsTheInvariants(t *testing.T) {
	rapid.Check(t, playAnyGame)
}

func playAnyGame(r *rapid.T) {
	seed := game.Seed(rapid.Uint64().Draw(r, "seed"))
	setup := anySetup(r)
	line, err := game.Record{Setup: setup}.Replay()
	if err == nil {
		line, err = line.Settle(seed)
	}
	for err == nil && !line.Now.Winners().Over() {
		before := line.Now.(State)
		promised := make([]Option, setup.Builders)
		for seat := range game.Seat(setup.Builders) {
			c := rapid.SampledFrom(before.choices(seat)).Draw(r, "choice")
			promised[seat] = before.option(seat, c, anybody)
			if thumb := before.sensible(seat, int(seed>>34)); !slices.Contains(before.choices(seat), thumb) {
				r.Fatalf("the rule of thumb chose %+v, which is not legal", thumb)
			}
			line, err = line.Play(game.Play{Seat: seat, Move: promised[seat].Move}, seed)
		}
		for seat := range game.Seat(setup.Builders) {
			checkRound(r, before, line.Now.(State), seat, promised[seat])
		}
	}
	if err != nil {
		r.Fatal(err)
	}
}

func checkRound(r *rapid.T, before, after State, seat game.Seat, promised Option) {
	was, now, result := before.builders[seat], after.builders[seat], after.last[seat]
	if now.Water < 0 || now.Water > after.TankOf(seat) || now.Knocks < 0 || now.Safe < was.Safe-result.Carved || now.Height < now.Safe ||
		now.Height != was.Height+result.Gained-result.Lost-result.Weathered-result.Carved || after.RoundsLeft() < 0 {
		r.Fatalf("round %d: %+v became %+v by %+v", after.played, was, now, result)
	}
	// A rival's pick can change what a knock or a copied build comes to, and a few rules move water after the round.
	feetHold := result.Action != Knock && !result.Copied
	t := &after.rules.terms[seat]
	waterHolds := t.refill == 0 && t.wetRefill == 0 && after.last[0].Stolen == 0
	if waterHolds && now.Water-was.Water != promised.Water || feetHold && (result.Gained < promised.Low || result.Gained > promised.High) {
		r.Fatalf("the table promised %+v, but %+v became %+v by %+v", promised, was, now, result)
	}
}
