package castle

import (
	"testing"

	"github.com/recess/recess/game"
)

func TestPositionsAreExactlyThoseThatPlayCanReach(t *testing.T) {
	kit := Kit{Goal: 30, Tools: []Tool{{Name: "cup", Min: 4, Max: 5}, {Name: "slab", Min: 11, Max: 11}}}
	reached := map[Position]bool{}
	var visit func(State)
	visit = func(s State) {
		at := Position{s.heights[0], s.heights[1], s.mover()}
		if s.Winners().Over() || reached[at] {
			return
		}
		reached[at] = true
		for _, feet := range []int{4, 5, 11} {
			next := s
			next.heights[s.mover()] += feet
			next.turn++
			visit(next)
		}
	}
	visit(State{kit: kit})
	positions := kit.Positions()
	for _, at := range positions {
		if !reached[at] {
			t.Errorf("%+v cannot arise", at)
		}
	}
	if len(positions) != len(reached) || !reached[Position{4, 0, game.Seat(1)}] {
		t.Errorf("%d are listed, and %d can arise", len(positions), len(reached))
	}
}
