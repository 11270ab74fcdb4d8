package beach

import (
	"slices"
	"testing"
)

func carving() Setup {
	setup := Usual(2)
	setup.Carving = true
	return setup
}

func TestCarvingIsOpenOnlyAtTheGoalWithTurretsToMake(t *testing.T) {
	for _, c := range []struct {
		setup Setup
		me    Builder
		open  bool
	}{
		{carving(), Builder{Height: 100, Turrets: 2}, true},
		{carving(), Builder{Height: 99}, false},
		{carving(), Builder{Height: 100, Turrets: 3}, false},
		{Usual(2), Builder{Height: 130}, false},
	} {
		if open := slices.Contains(positionIn(c.setup, Wet, c.me, Builder{}).Moves(0), Carve.Move()); open != c.open {
			t.Errorf("for %+v, with carving %t, it is open: %t", c.me, c.setup.Carving, open)
		}
	}
}

func TestCarvingPaysForEveryMissingTurretInFeet(t *testing.T) {
	s := positionIn(carving(), Wet, Builder{Height: 128, Turrets: 1}, Builder{})
	if chance := s.carveChance(0); chance != 100*27/55 {
		t.Errorf("28 feet to spare for a cost of 2 to 56 is a chance of %d%%", chance)
	}
	for cost, wins := range map[int]bool{28: true, 29: false} {
		after := playRound(t, s, picks("carve", "fetch"), cost)
		if me := after.builders[0]; me.Height != 128-cost || me.Turrets != 3 || after.Winners().Over() != wins {
			t.Errorf("a cost of %d left %+v", cost, me)
		}
	}
}
