//go:build unix

package ui_test

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/term/frame"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/rig"
	"github.com/recess/recess/ui"
	"github.com/recess/recess/ui/internal/uitest"
)

// A browser that comes back sends the route that its screen last said, so that route must open the same screen.
func TestTheRouteThatAScreenSaysOpensThatScreenAgain(t *testing.T) {
	t.Parallel()
	v := rig.Start(t).Guest("ann")
	rig.Step(must.Get(v.Games.Start(t.Context(), rig.Seeded(castle.Name))))
	for _, line := range []string{
		"resume", "history", "replay 1", "review 1", "map 1", "ladder", "settings", "options beach", "career", "career tour", "tour",
		"learn", "learn values", "daily", "daily puzzle", "puzzle", "workshop", "rooms", "rooms host", "rooms join", "leaderboard", "return",
	} {
		var titles, routes []string
		for range 2 {
			must.Do(v.OpenWith(must.Get(route.Parse(strings.Fields(line)))))
			d := uitest.Drive(t, ui.Options{Visit: v})
			d.See("")
			line = v.Route().String()
			titles = append(titles, d.Page().Title)
			routes = append(routes, line)
		}
		if titles[0] == "Recess" || titles[0] != titles[1] || routes[0] != routes[1] {
			t.Errorf("%q open %q", routes, titles)
		}
	}
}

func TestAFrameListsWhatItsScreenOffers(t *testing.T) {
	d := uitest.DriveGame(t, uitest.Heaps(30, 40))
	d.Update(tea.WindowSizeMsg{Width: 40, Height: 12})
	before := d.Frame().Actions
	if !slices.Contains(*before, frame.Action{Key: "c", Label: "coach"}) || strings.Contains(d.Screen(), "c coach") {
		t.Errorf("a key that has no room on the screen should still be in %v", *before)
	}
	d.Press("j")
	if d.Frame().Actions != before {
		t.Error("the same actions would be sent again")
	}
	d.Press("m")
	if got := *d.Frame().Actions; got[0].Label != "yes" || got[1].Label != "no" {
		t.Errorf("a question offers %v", got)
	}
}
