package board

import (
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/rig"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/keys"
)

func TestWhatIsTypedIsAMoveUnlessItBeginsWithACommand(t *testing.T) {
	for _, c := range []struct {
		typed, passed string
		want          game.Move
	}{
		{"3", "", "bucket"},
		{"13", "", "bucket"},
		{"bucket", "", "bucket"},
		{"tjj", "t", "bucket"},
	} {
		v := rig.Start(t).LocalPlayer()
		snap := must.Get(v.Games.Start(t.Context(), rig.Seeded(castle.Name))).Snapshot()
		s := scene.Scene{Setup: snap.Setup, State: snap.State, Cast: snap.Cast}
		picker := Picker{Board: New(castle.Name)}
		passed := ""
		for _, letter := range c.typed {
			if !picker.Handle(s, keys.Press(letter)) {
				passed += string(letter)
			}
		}
		if move, err := picker.Submit(s); move != c.want || err != nil || passed != c.passed || picker.Typed != "" {
			t.Errorf("%q is %q, %v, and passes on %q", c.typed, move, err, passed)
		}
	}
}

func TestEveryGameHasABoard(t *testing.T) {
	for _, name := range catalog.Names() {
		if Boards[name] == nil {
			t.Errorf("%s has no board", name)
		}
	}
}
