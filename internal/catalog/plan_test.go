package catalog

import (
	"reflect"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
)

func TestOnlyLevelFiveAloneIsDealtAWinnableGame(t *testing.T) {
	winnable := func(plan Plan) (count int) {
		for seed := range game.Seed(200) {
			setup, _ := plan.Deal(seed)
			solution, _ := marbles.Solve(setup.(marbles.Setup).Heaps, plan.Last)
			if solution.Wins != plan.ComputerFirst {
				count++
			}
		}
		return count
	}
	for _, last := range []marbles.Ending{marbles.LastLoses, marbles.LastWins} {
		for _, computerFirst := range []bool{false, true} {
			plan := Usual(marbles.Name)
			plan.Level, plan.Last, plan.ComputerFirst = 5, last, computerFirst
			if got := winnable(plan); got != 200 {
				t.Errorf("%+v: only %d of 200 deals can be won", plan, got)
			}
			if plan.Level = 4; winnable(plan) == 200 {
				t.Errorf("%+v: the deal was changed", plan)
			}
		}
	}
	plan := Usual(marbles.Name)
	plan.Level, plan.Heaps = 5, []int{1, 0}
	if setup, _ := plan.Deal(1); !reflect.DeepEqual(setup.(marbles.Setup).Heaps, plan.Heaps) {
		t.Errorf("chosen heaps became %v", setup)
	}
}

func TestOnlyTheDefaultSetupIsRanked(t *testing.T) {
	changes := map[string]func(*Plan){
		"seed":   func(p *Plan) { p.Seed = new(game.Seed(0)) },
		"heaps":  func(p *Plan) { p.Heaps = []int{19, 90} },
		"count":  func(p *Plan) { p.HeapCount = 3 },
		"ending": func(p *Plan) { p.Last = marbles.LastWins },
		"first":  func(p *Plan) { p.ComputerFirst = true },
		"kit":    func(p *Plan) { p.Kit = &castle.Kits()[1] },
		"career": func(p *Plan) { p.Stage = 1 },
	}
	for name, change := range changes {
		plan := Usual(marbles.Name)
		plan.Level, plan.Kit = 4, &castle.Kits()[0]
		if !plan.Ranked() {
			t.Fatal("the usual plan is not ranked")
		}
		if change(&plan); plan.Ranked() {
			t.Errorf("still ranked with a chosen %s", name)
		}
	}
}

func TestSkillRisesWithCastles(t *testing.T) {
	for castles, want := range map[int][3]int{0: {1, 0, 1}, 1: {2, 0, 2}, 2: {2, 1, 2}, 29: {9, 5, 6}, 30: {10, 0, 0}, 99: {10, 0, 0}} {
		if level, done, needed := (Career{Castles: castles}).Skill(); [3]int{level, done, needed} != want {
			t.Errorf("%d castles: level %d, %d of %d; want %v", castles, level, done, needed, want)
		}
	}
}
