package beach

import "testing"

func TestEveryPrizeIsOfOneKind(t *testing.T) {
	count := 0
	for _, kind := range Kinds() {
		count += AllPrizes().Of(kind).Count()
	}
	for _, prize := range AllPrizes().List() {
		if prize.Kind() == "" || count != AllPrizes().Count() {
			t.Fatalf("the %s is of the kind %q, and the kinds have %d prizes", prize, prize.Kind(), count)
		}
	}
}

func TestASetAddsItsBonusOnlyWhereSetsArePlayed(t *testing.T) {
	for kind, c := range map[Kind]struct {
		prizes      []Prize
		round       example
		feet, water int
	}{
		Water:    {[]Prize{"digger", "barrel", "yoke"}, example{me: Builder{Water: 1}, picks: picks("pail", "fetch")}, 0, 1},
		Thrift:   {[]Prize{"sieve", "spade", "whistle"}, example{picks: picks("pail", "fetch")}, 7, 0},
		Mischief: {[]Prize{"sponge", "mallet", "kite"}, example{rival: Builder{Height: 20}, picks: picks("knock pail", "pail")}, 10, 0},
		Fortress: {[]Prize{"sandbags", "crab", "dune"}, example{me: Builder{Height: 30, Water: 3}, picks: picks("turret", "fetch")}, 4, 0},
	} {
		setup := Usual(2)
		for _, prize := range c.prizes {
			setup.Prizes = setup.Prizes.With(prize)
		}
		play := func() Builder {
			return playRound(t, positionIn(setup, Wet, c.round.me, c.round.rival), c.round.picks).builders[0]
		}
		without := play()
		setup.Sets = true
		with := play()
		if held, _ := setup.Set(); held != kind || with.Height-without.Height != c.feet || with.Water-without.Water != c.water {
			t.Errorf("the %s set made %+v into %+v", held, without, with)
		}
	}
}
