package catalog

import (
	"os"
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

func TestAFileCalledContestIsStillRead(t *testing.T) {
	t.Chdir(t.TempDir())
	if kit, err := LoadKit("contest"); err != nil || len(kit.Tools) != 4 {
		t.Fatalf("the built-in kit is %+v, %v", kit, err)
	}
	if err := os.WriteFile("contest", []byte("[[tool]]\nname = 'rake'\nmin = 1\nmax = 2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if kit, err := LoadKit("contest"); err != nil || kit.Tools[0].Name != "rake" {
		t.Errorf("the file gave %+v, %v", kit, err)
	}
}
