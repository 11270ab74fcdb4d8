package beach

import (
	"errors"
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/recess/recess/game"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the same cases on every run, unless the flag says otherwise
	_ = flag.Set("rapid.checks", "1000")
	os.Exit(m.Run())
}

func beachOf(sand Sand, builders ...Builder) State {
	return positionIn(Setup{Skill: builders[0].Skill}, sand, builders...)
}

// positionIn puts builders on a beach whose crates hold the truck and hose, then the barrow and mould.
func positionIn(setup Setup, sand Sand, builders ...Builder) State {
	setup.Builders = len(builders)
	s := State{board: setup.board()}
	s.sand = sand
	s.packing = 1
	for i, builder := range builders {
		builder.Knocks = s.builders[i].Knocks
		builder.cratesFound = int8(min(builder.Height/s.rules.crateStep, s.rules.crates))
		s.builders[i] = builder
	}
	return s
}

// playRound makes the picks and then the given rolls; any further roll is its lowest.
func playRound(t *testing.T, s State, picks []game.Move, rolls ...int) State {
	t.Helper()
	var state game.State = s
	apply := func(seat game.Seat, move game.Move) {
		var err error
		state, err = state.Apply(seat, move)
		if err != nil {
			t.Fatal(err)
		}
	}
	for seat, pick := range picks {
		apply(game.Seat(seat), pick)
	}
	for roll, due := state.Roll(); due; roll, due = state.Roll() {
		if len(rolls) > 0 {
			roll.Low = rolls[0]
			rolls = rolls[1:]
		}
		apply(game.Chance, game.Move(strconv.Itoa(roll.Low)))
	}
	return state.(State)
}

func TestOneBuildersRound(t *testing.T) {
	type after struct{ height, water, turrets, safe int }
	for name, c := range map[string]struct {
		sand   Sand
		before Builder
		pick   Action
		rolls  []int
		want   after
	}{
		"wet sand is free":       {Wet, Builder{}, Shovel, []int{27}, after{27, 0, 0, 0}},
		"thirst times size":      {Dry, Builder{Water: 5}, Shovel, []int{9}, after{9, 1, 0, 0}},
		"halved, nothing spent":  {Dry, Builder{Water: 3}, Shovel, []int{9}, after{4, 3, 0, 0}},
		"bonus rounds half up":   {Wet, Builder{Turrets: 1}, Bucket, []int{15}, after{17, 0, 1, 0}},
		"bonus before halving":   {Dry, Builder{Turrets: 1}, Bucket, []int{16}, after{9, 0, 1, 0}},
		"skill rounds once":      {Wet, Builder{Turrets: 1, Skill: 10}, Bucket, []int{14}, after{18, 0, 1, 0}},
		"fetch":                  {Dry, Builder{}, Fetch, nil, after{0, 5, 0, 0}},
		"turret":                 {Dry, Builder{Height: 27, Water: 2}, Turret, nil, after{27, 0, 1, 27}},
		"hose gets no bonus":     {Dry, Builder{Height: 30, Turrets: 1, holdsCrate: true}, Hose, []int{11}, after{41, 5, 1, 0}},
		"mould's feet are safe":  {Dry, Builder{Height: 60, Turrets: 1, holdsCrate: true}, Mould, []int{3}, after{63, 0, 2, 63}},
		"barrow mixes as size 1": {Dry, Builder{Height: 60, Water: 2, holdsCrate: true}, Barrow, []int{20}, after{80, 0, 0, 0}},
	} {
		got := playRound(t, beachOf(c.sand, c.before, Builder{}), []game.Move{c.pick.Move(), "fetch"}, c.rolls...).builders[0]
		if (after{got.Height, got.Water, got.Turrets, got.Safe}) != c.want || got.holdsCrate {
			t.Errorf("%s: %+v, want %+v", name, got, c.want)
		}
	}
}

func TestKnocks(t *testing.T) {
	behind := Builder{Height: 20}
	for name, c := range map[string]struct {
		leader Builder
		pick   Action
		rolls  []int
		want   [3]int
	}{
		"two knocks are one hit":  {Builder{Height: 50}, Pail, []int{10, 18}, [3]int{38, 38, 42}},
		"never below safe":        {Builder{Height: 50, Safe: 47}, Pail, []int{10, 18}, [3]int{25, 25, 57}},
		"a moat stops it":         {Builder{Height: 50}, Fetch, nil, [3]int{25, 25, 50}},
		"so does the hose":        {Builder{Height: 50, holdsCrate: true}, Hose, []int{7}, [3]int{25, 25, 57}},
		"a turret is made before": {Builder{Height: 50, Water: 2}, Turret, []int{20}, [3]int{25, 25, 50}},
	} {
		s := playRound(t, beachOf(Wet, behind, behind, c.leader), []game.Move{"knock", "knock", c.pick.Move()}, c.rolls...)
		if got := [3]int{s.builders[0].Height, s.builders[1].Height, s.builders[2].Height}; got != c.want || s.builders[0].Knocks != 1 {
			t.Errorf("%s: heights %v, want %v; %d knocks left", name, got, c.want, s.builders[0].Knocks)
		}
	}
}

func TestTheTargetIsTallestThenLeastSafeThenNext(t *testing.T) {
	tall, safer := Builder{Height: 40}, Builder{Height: 40, Safe: 30}
	if got := beachOf(Wet, tall, Builder{}, safer, Builder{Height: 39}).board; got.target(1) != 0 {
		t.Errorf("target %d", got.target(1))
	}
	if got := beachOf(Wet, tall, Builder{}, Builder{}, tall).board; got.target(1) != 3 {
		t.Errorf("target %d", got.target(1))
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	for want, c := range map[string]struct {
		me, rival Builder
		pick      Action
	}{
		"needs 50 feet":     {Builder{Height: 49, Turrets: 1, Water: 5}, Builder{}, Turret},
		"needs 75 feet":     {Builder{Height: 74, Turrets: 2, holdsCrate: true}, Builder{}, Mould},
		"needs 2 water":     {Builder{Height: 25, Water: 1}, Builder{}, Turret},
		"all are made":      {Builder{Height: 99, Turrets: 3, Water: 5}, Builder{}, Turret},
		"not in your crate": {Builder{Height: 30, holdsCrate: true}, Builder{}, Barrow},
		"nobody is ahead":   {Builder{Height: 9}, Builder{Height: 9}, Knock},
		"over 40 ahead":     {Builder{}, Builder{Height: 41}, Knock},
		"sand is safe":      {Builder{}, Builder{Height: 30, Safe: 30}, Knock},
		"just hit":          {Builder{}, Builder{Height: 30, shaken: true}, Knock},
	} {
		if _, err := beachOf(Wet, c.me, c.rival).Apply(0, c.pick.Move()); !errors.Is(err, ErrNotNow) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestANewCrateReplacesAnUnusedOne(t *testing.T) {
	s := playRound(t, beachOf(Wet, Builder{Height: 50, holdsCrate: true}, Builder{}), []game.Move{"pail", "fetch"}, 10)
	if got := s.crate(0); !slices.Equal(got, []Action{Barrow, Mould}) || !s.last[0].Crate {
		t.Errorf("the crate holds %v", got)
	}
}

func TestNoticesNameANewCrateAndWhoCanKnock(t *testing.T) {
	s := playRound(t, beachOf(Wet, Builder{Height: 50}, Builder{Height: 20}, Builder{Height: 19}), []game.Move{"pail", "fetch", "fetch"}, 10)
	cast := game.Cast{Names: []string{"Sam", "Robin", "Wren"}}
	want := []string{"A crate! Use the barrow or the golden mould, once.", "Robin can knock you."}
	if got := s.Notices(0, cast); !slices.Equal(got, want) || s.Notices(1, cast) != nil {
		t.Errorf("got %q, and for Robin %q", got, s.Notices(1, cast))
	}
}

func TestWhoWins(t *testing.T) {
	for name, c := range map[string]struct {
		played   int
		builders []Builder
		want     game.Winners
	}{
		"feet alone are not enough": {5, []Builder{{Height: 150, Turrets: 2}, {Height: 99, Turrets: 3}}, nil},
		"finished beats taller":     {5, []Builder{{Height: 150, Turrets: 2}, {Height: 100, Turrets: 3}}, game.Winners{1}},
		"the tallest finished":      {5, []Builder{{Height: 101, Turrets: 3}, {Height: 100, Turrets: 3}}, game.Winners{0}},
		"turrets first at the tide": {20, []Builder{{Height: 90, Turrets: 1}, {Height: 50, Turrets: 2}}, game.Winners{1}},
		"equals share":              {20, []Builder{{Height: 9}, {Height: 8}, {Height: 9}}, game.Winners{0, 2}},
	} {
		s := beachOf(Wet, c.builders...)
		s.played = c.played
		if !slices.Equal(s.Winners(), c.want) {
			t.Errorf("%s: %v", name, s.Winners())
		}
	}
}
