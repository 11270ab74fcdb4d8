package ui

import (
	"slices"
	"testing"

	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/testkit/rig"
)

func TestEveryPlaceHasAScreenOrAForm(t *testing.T) {
	c := rig.Start(t).NewClass("9B", "Ann")
	c.Set(rig.AgainstSage(5), "")
	menus := menu.New(c.Visits[0], &menu.Overrides{}, false)
	for _, place := range route.Places() {
		at := place.With(string(marbles.Name))
		if screens[place] == nil && menus.FormAt(at) == nil && !slices.Contains(rig.LeadElsewhere, place) {
			t.Errorf("%q has no screen", at)
		}
	}
}
