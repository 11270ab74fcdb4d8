//go:build unix

package play_test

import (
	"strings"
	"testing"

	"github.com/recess/recess/internal/testkit/rig"
	"github.com/recess/recess/ui"
	"github.com/recess/recess/ui/internal/uitest"
)

func TestYourOwnChartNamesNoMoveAndIsNotHelp(t *testing.T) {
	t.Parallel()
	for _, heaps := range [][]int{{28, 13}, {999, 5, 300}} {
		v := uitest.VisitOf(t, uitest.Heaps(heaps...))
		rig.PassLesson(v, "values")
		d := uitest.Drive(t, ui.Options{NoAnimation: true, Visit: v})
		d.Step("", "tab chart")
		d.Step("⇥", `value \d+→\d+.*Your chart of values|Your chart of values.*value \d+→\d+`)
		d.CheckFit()
		if shown := d.Screen(); strings.ContainsAny(shown, "✓✗") || v.Opening.Game.Snapshot().Assisted {
			t.Errorf("the chart rates moves, or has marked the game:\n%s", shown)
		}
	}
}
