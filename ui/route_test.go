//go:build unix

package ui_test

import (
	"strings"
	"testing"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/route"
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
