package beach

import (
	"slices"
	"strings"
	"testing"

	"github.com/recess/recess/game"
)

// example is one round, and the first builder's feet and water after it with a twist or a prize.
type example struct {
	sand      Sand
	me, rival Builder
	picks     []game.Move
	rolls     []int
	feet      int
	water     int
}

// check also makes sure that the round goes differently, or cannot be played, without the twist or the prize.
func (e example) check(t *testing.T, setup Setup) {
	t.Helper()
	me := playRound(t, positionIn(setup, e.sand, e.me, e.rival), e.picks, e.rolls...).builders[0]
	if me.Height != e.feet || me.Water != e.water {
		t.Errorf("%d feet and %d water, want %d and %d", me.Height, me.Water, e.feet, e.water)
	}
	plain := positionIn(Usual(2), e.sand, e.me, e.rival)
	if !slices.Contains(plain.Moves(0), e.picks[0]) {
		return
	}
	if usual := playRound(t, plain, e.picks, e.rolls...).builders[0]; usual.Height == me.Height && usual.Water == me.Water {
		t.Error("the usual rules come to the same")
	}
}

func picks(moves ...game.Move) []game.Move { return moves }

func TestTwistsBendARound(t *testing.T) {
	for twist, e := range map[Twist]example{
		Rain:         {Dry, Builder{Height: 45, Safe: 25}, Builder{}, picks("pail", "fetch"), []int{10}, 51, 1},
		Gulls:        {Wet, Builder{Height: 45, Safe: 25}, Builder{}, picks("pail", "fetch"), []int{10}, 49, 0},
		Brawl:        {Wet, Builder{}, Builder{Height: 20}, picks("knock pail", "pail"), []int{10}, 15, 0},
		Heatwave:     {Wet, Builder{}, Builder{}, picks("fetch", "fetch"), nil, 0, 4},
		Copycats:     {Wet, Builder{Height: 1}, Builder{}, picks("bucket", "bucket"), []int{20}, 11, 0},
		Bedrock:      {Wet, Builder{Water: 2}, Builder{}, picks("turret", "fetch"), nil, 0, 0},
		FourthTurret: {Wet, Builder{Height: 80, Turrets: 3, Water: 2}, Builder{}, picks("turret", "fetch"), nil, 80, 0},
	} {
		t.Run(string(twist), func(t *testing.T) {
			setup := Usual(2)
			setup.Twist = twist
			e.check(t, setup)
		})
	}
}

func TestTwistsBendAGame(t *testing.T) {
	with := func(twist Twist, builders ...Builder) State {
		setup := Usual(2)
		setup.Twist = twist
		return positionIn(setup, Wet, append(builders, Builder{}, Builder{})[:2]...)
	}
	if roll := with(Drought).board; roll.sandRoll(0).Low != int(Damp) {
		t.Error("there is wet sand in a drought")
	}
	if left := with(EarlyTide).RoundsLeft(); left != Usual(2).Tide-4 {
		t.Errorf("the early tide comes in %d rounds", left)
	}
	if with(FourthTurret, Builder{Height: 100, Turrets: 3}).Winners().Over() {
		t.Error("three turrets win where four are needed")
	}
	wreck := playRound(t, with(Shipwreck, Builder{Height: 79}), picks("pail", "fetch"))
	if !wreck.last[0].Crate || !slices.Equal(wreck.crate(0), []Action{Barrow, Mould}) {
		t.Errorf("the fourth crate holds %v", wreck.crate(0))
	}
	moated := playRound(t, with(Gulls, Builder{Height: 20}), picks("fetch", "fetch"))
	bare := playRound(t, with(Gulls, Builder{Height: 20}), picks("pail", "fetch"))
	if moated.builders[0].Height != 20 || !strings.Contains(bare.Story(anybody)[0], "lost 6 feet to the gulls") {
		t.Errorf("with a moat, %+v; without, %q", moated.builders[0], bare.Story(anybody))
	}
}

func TestEveryPrizeDoesWhatItSays(t *testing.T) {
	alone := func(move game.Move) []game.Move { return picks(move, "fetch") }
	examples := map[Prize]example{
		"sieve":        {Dry, Builder{}, Builder{}, alone("sieve"), []int{28}, 28, 0},
		"spade":        {Dry, Builder{Water: 2}, Builder{}, alone("spade"), []int{22}, 22, 0},
		"digger":       {Damp, Builder{Water: 5}, Builder{}, alone("digger"), []int{36}, 36, 1},
		"watering can": {Dry, Builder{Water: 1}, Builder{}, alone("watering can"), []int{13}, 13, 3},
		"sandbags":     {Dry, Builder{Height: 20}, Builder{}, picks("sandbags", "knock"), []int{16, 11}, 36, 0},
		"whistle":      {Dry, Builder{lastTool: Pail, inARow: 2}, Builder{}, alone("pail"), []int{10}, 18, 0},
		"sponge":       {Dry, Builder{}, Builder{Height: 40, Water: 3}, picks("knock", "pail"), []int{10}, 10, 2},
		"mallet":       {Dry, Builder{}, Builder{Height: 40}, picks("knock", "pail"), []int{10}, 18, 0},
		"crab":         {Dry, Builder{Height: 1}, Builder{}, alone("pail"), []int{10}, 14, 0},
		"barrel":       {Dry, Builder{}, Builder{}, alone("fetch"), nil, 0, 8},
		"shell":        {Wet, Builder{}, Builder{}, alone("pail"), []int{10}, 10, 1},
		"fountain":     {Damp, Builder{Water: 5}, Builder{}, alone("bucket"), []int{20}, 23, 3},
		"yoke":         {Dry, Builder{}, Builder{}, alone("fetch"), nil, 11, 5},
		"parasol":      {Damp, Builder{Water: 2}, Builder{}, alone("bucket"), []int{20}, 20, 1},
		"clay":         {Dry, Builder{}, Builder{}, alone("shovel"), []int{30}, 24, 0},
		"wellies":      {Wet, Builder{}, Builder{}, alone("pail"), []int{10}, 15, 0},
		"bunting":      {Wet, Builder{Turrets: 2}, Builder{}, alone("pail"), []int{10}, 15, 0},
		"stencil":      {Wet, Builder{Height: 25, Water: 2}, Builder{}, alone("turret"), nil, 25, 1},
		"stepladder":   {Wet, Builder{Height: 25, Water: 2}, Builder{}, alone("turret"), nil, 29, 0},
		"horseshoe":    {Wet, Builder{}, Builder{}, alone("shovel"), nil, 14, 0},
		"crowbar":      {Wet, Builder{Height: 30, holdsCrate: true}, Builder{}, alone("hose"), nil, 39, 5},
		"kite":         {Dry, Builder{}, Builder{Height: 1}, alone("pail"), []int{10}, 15, 0},
		"beach ball":   {Dry, Builder{lastTool: Bucket}, Builder{}, alone("pail"), []int{10}, 13, 0},
	}
	for _, prize := range AllPrizes().Without("dune").List() {
		t.Run(string(prize), func(t *testing.T) {
			e, has := examples[prize]
			if !has {
				t.Fatal("it has no example")
			}
			e.check(t, holding(prize))
		})
	}
}

func holding(prize Prize) Setup {
	setup := Usual(2)
	setup.Prizes = setup.Prizes.With(prize)
	return setup
}

func TestPrizesThatLastBeyondARound(t *testing.T) {
	if start := holding("dune").board(); start.builders[0].Height != 14 || start.builders[1].Height != 0 {
		t.Errorf("with the dune: %+v", start.builders)
	}
	if _, err := positionIn(holding("crab"), Wet, Builder{Height: 20}, Builder{}).Apply(1, "knock"); err == nil {
		t.Error("a builder with the crab was knocked")
	}

	s := positionIn(holding("crowbar"), Wet, Builder{Height: 30, holdsCrate: true}, Builder{})
	s = playRound(t, s, picks("hose", "fetch"))
	emptied := playRound(t, s, picks("dump truck", "fetch"))
	if !slices.Equal(s.crate(0), []Action{Truck}) || emptied.crate(0) != nil {
		t.Errorf("the crowbar leaves %v, and then %v", s.crate(0), emptied.crate(0))
	}

	s = positionIn(holding("whistle"), Wet, Builder{}, Builder{})
	var gains []int
	for _, move := range picks("pail", "pail", "fetch", "pail", "bucket", "pail") {
		s = playRound(t, s, picks(move, "fetch"))
		gains = append(gains, s.last[0].Gained)
	}
	if !slices.Equal(gains, []int{8, 12, 0, 16, 11, 8}) {
		t.Errorf("with the whistle the lowest rolls add %v", gains)
	}
}
