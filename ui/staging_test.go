//go:build unix

package ui

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/testkit/longrun"
	"github.com/recess/recess/internal/testkit/must"
)

// onFakeClock runs a test in a game whose animations take no real time.
func onFakeClock(t *testing.T, plan catalog.Plan, options Options, test func(*driver)) {
	synctest.Test(t, func(t *testing.T) {
		s := must.Get(store.Open(t.TempDir()))
		services := session.NewServices(s, session.Config{})
		options.Visit = services.Local(t.Context())
		options.Visit.Opening.Game = must.Get(options.Visit.Games.Start(t.Context(), plan))
		d := drive(t, options)
		d.finishAll()
		test(d)
		d.finishAll()
		options.Visit.Close()
		must.Do(services.Close(t.Context()))
		must.Do(s.Close())
	})
}

// frames presses keys, and returns each different screen until all is still.
func (d *driver) frames(keys string) []string {
	var frames []string
	d.press(keys)
	for d.running > 0 {
		d.receiveOne("the animation end")
		frames = append(frames, d.screen())
	}
	return slices.Compact(frames)
}

func firstWith(frames []string, text string) int {
	return slices.IndexFunc(frames, func(frame string) bool { return strings.Contains(frame, text) })
}

func TestARoundIsStagedInTimeAndEndsAsItDoesUnanimated(t *testing.T) {
	for _, entry := range catalog.Games {
		var last [2]string
		for i, still := range []bool{false, true} {
			onFakeClock(t, seeded(entry.Name, 1), Options{NoAnimation: still}, func(d *driver) {
				start := time.Now()
				frames := d.frames("⏎")
				last[i] = d.View().Content
				if took := time.Since(start); took > 1200*time.Millisecond || (len(frames) < 10) != still {
					d.t.Errorf("%s, still %t: %d frames in %v", entry.Name, still, len(frames), took)
				}
			})
		}
		if last[0] != last[1] {
			t.Errorf("%s ends differently:\n%s\n%s", entry.Name, last[0], last[1])
		}
	}
}

func TestEveryFrameOfAGameFits(t *testing.T) {
	every := longrun.Count(29, 7) // so that each turn checks other frames
	for _, entry := range catalog.Games {
		onFakeClock(t, seeded(entry.Name, 2), Options{}, func(d *driver) {
			for p := d.top().(*playView); !p.snap.Ended; {
				p.picker.Point(p.position(), game.Rate(p.snap.State, p.snap.Mover).Best().Move)
				d.press("⏎")
				for frame := 0; d.running > 0; frame++ {
					d.receiveOne("the next frame")
					if frame%every == len(p.snap.Turns)%every || d.running == 0 {
						d.checkFit()
					}
				}
			}
		})
	}
}

func TestTheRollIsNotToldBeforeItLandsAndStaysBesideTheRivals(t *testing.T) {
	onFakeClock(t, seeded(castle.Name, 1), Options{}, func(d *driver) {
		frames := d.frames("⏎")
		rolling := firstWith(frames, "You picked the shovel.  ")
		if landed := firstWith(frames, "It added"); rolling < 0 || landed < rolling+3 {
			d.t.Errorf("it rolls from frame %d and lands in frame %d", rolling, landed)
		}
		d.see(`You  \d+ ft +.?Robin  \d+ ft.*shovel \+\d+ +1 ━*●─* 29 +.?\w+ \+\d+`)
	})
}

func TestPicksTurnOverOneByOne(t *testing.T) {
	onFakeClock(t, seeded(beach.Name, 1), Options{}, func(d *driver) {
		var hidden []int
		for _, frame := range d.frames("⏎") {
			hidden = append(hidden, strings.Count(frame, "? ? ?"))
		}
		hidden = slices.Compact(hidden)
		if !slices.Equal(hidden, []int{4, 3, 2, 1, 0}) {
			d.t.Errorf("the hidden picks went %v", hidden)
		}
	})
}

func TestAnyKeySkipsAndTheCardWaitsForTheLastMove(t *testing.T) {
	onFakeClock(t, heaps(2), Options{}, func(d *driver) {
		d.press("⏎")
		d.see("Robin took")
		if strings.Contains(d.screen(), "You win!") {
			d.t.Errorf("the card is up while the last marble flies:\n%s", d.screen())
		}
		d.press("j")
		if !strings.Contains(d.screen(), "You win!") {
			d.t.Errorf("a key did not skip:\n%s", d.screen())
		}
	})
}
