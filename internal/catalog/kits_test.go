package catalog

import (
	"slices"
	"testing"

	"github.com/recess/recess/game/castle"
)

func TestKitsWithOneNameAreToldApart(t *testing.T) {
	offer := Offer{Kits: []castle.Kit{{Name: "garden"}, {Name: "Garden"}, {Name: "garden"}}}
	got := (&CastleOptions{}).Fields(nil, offer)[0].Choices
	if want := []string{"garden", "Garden 2", "garden 3"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
