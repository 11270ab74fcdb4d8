//go:build unix

package ui

import (
	"strings"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/testkit/must"
)

// playBest plays the game on top to its end by the coach's moves, without asking for help, and reports whether it won.
func (d *driver) playBest() bool {
	d.finishAll()
	p := d.top().(*playView)
	for !p.snap.Ended {
		p.picker.Point(p.position(), game.Rate(p.snap.State, p.snap.Mover).Best().Move)
		d.press("⏎")
		d.finishAll()
	}
	return p.snap.Ending.Celebrate
}

// winAtLast asks for rematches until one is won. Even the best play loses to the dice now and then.
func (d *driver) winAtLast() {
	d.t.Helper()
	for range 60 {
		if d.playBest() {
			return
		}
		d.press("r")
	}
	d.t.Fatal("sixty games were lost")
}

func TestAFairWinEarnsThreeStarsAndOffersTheNextRung(t *testing.T) {
	t.Parallel()
	d := drive(t, Options{NoAnimation: true, Visit: visitOf(t, catalog.Usual(castle.Name))})
	d.see("chooses a tool below")
	d.winAtLast()
	d.tour(
		stop{"", `You win!  ★★★ 3 new stars!.*You built.*Accuracy 100%. Your rolls added.*n on to Pip`},
		stop{"⏎⏎", "You win!"},
		stop{"n", "You vs Pip · round 1"},
	)
	if strings.Contains(d.screen(), "chooses a tool below") {
		t.Error("somebody who has won is still shown the keys")
	}
	d.tour(
		stop{"⎋", `Sandcastles +★ 3.*3 of 45 stars`},
		stop{"kkk⏎", `Ladder.*Sandcastles +★★★ +☆☆☆`},
		stop{"jll⏎", "Sandcastles +You vs Milo"},
	)
}

func TestTheCardSaysWhatTheNextStarTakes(t *testing.T) {
	t.Parallel()
	d := drive(t, Options{NoAnimation: true, Visit: visitOf(t, heaps(2))})
	d.tour(stop{"⏎", "★☆☆ 1 new star!.*usual setup and no seed"}, stop{"rt⏎", "★☆☆  .*A win with no help"})
}

func TestSageIsCelebratedMoreThanRobin(t *testing.T) {
	t.Parallel()
	var pictures []string
	for _, level := range []game.Level{game.MinLevel, game.MaxLevel} {
		plan := heaps(2)
		plan.Level = level
		d := drive(t, Options{NoAnimation: true, ASCII: true, Visit: visitOf(t, plan)})
		d.window.W = 130
		d.press("⏎")
		d.see("You win!")
		pictures = append(pictures, d.screen())
	}
	if strings.Contains(pictures[0], "W I N") || !strings.Contains(pictures[1], "W I N") {
		t.Errorf("only Sage should get a banner:\n%s\n%s", pictures[0], pictures[1])
	}
}

func TestANewcomerGoesFromBeachThroughTheCareerToItsEnding(t *testing.T) {
	t.Parallel()
	d := drive(t, Options{NoAnimation: true})
	d.tour(stop{"jj", "▸ Beach +Puddle Cove"}, stop{"⏎?", "Puddle Cove +help.*tallest castle wins"})
	if strings.Contains(d.screen(), "Turrets") {
		t.Errorf("the first beach's help has rules that it does not play by:\n%s", d.screen())
	}
	d.press("⎋")
	levelledUp := false
	for i, stage := range catalog.Stages {
		d.see(stage.Title + ".*round 1")
		for tries := 0; ; tries++ {
			won := d.playBest()
			levelledUp = levelledUp || strings.Contains(d.screen(), "Level up! Skill 2: pail 8-11 becomes 8-12")
			if won || tries == 60 {
				break
			}
			d.press("r")
		}
		d.checkFit()
		if i == 3 {
			d.tour(stop{"⎋kkkk⏎", `History.*won at 4 of 6 beaches.*Shovel Sands +Milo +won.*Not counted: played in the career`})
			d.tour(stop{"⎋jjjj", `▸ Beach  .*Robin, level 1`}, stop{"j⏎⏎", "Gull Harbour"})
			continue
		}
		d.press("n")
	}
	d.tour(stop{"", "Champion of the coast.*Sage hands you"}, stop{"⎋", "You win! Champion of the coast!"}, stop{"⎋⏎n", "Thank you for playing"})
	if !levelledUp {
		t.Error("the first level was never announced")
	}
}

func TestTheMapAndTheReviewAskBeforeTheyCountAsHelp(t *testing.T) {
	t.Parallel()
	v := visitOf(t, heaps(30, 40))
	d := drive(t, Options{NoAnimation: true, Visit: v})
	d.tour(
		stop{"⏎", "Robin took"},
		stop{"m", "The map marks this game as assisted"},
		stop{"nv", "The review marks this game as assisted"},
		stop{"⎋⎋", "▸ Continue"},
		stop{"kk⏎v", "History.*The review marks"},
		stop{"npv", "Replay.*The review marks"},
		stop{"n", "Replay"},
	)
	if v.Opening.Game.Snapshot().Assisted {
		t.Error("saying no marked the game")
	}
	d.tour(stop{"vy", "Review.*Chance for you"}, stop{"⎋⎋", "assisted.*Not counted: played with help"}, stop{"v", "Review"})
}

func TestEnterAfterLeavingAGameGoesBackToIt(t *testing.T) {
	t.Parallel()
	for _, opening := range []string{"⏎", "j⏎", "jj⏎", "jjj⏎⏎", "kkk⏎⏎"} {
		d := drive(t, Options{NoAnimation: true})
		d.press(opening + "⏎")
		d.finishAll()
		before := d.top().(*playView).snap
		d.press("⎋⏎")
		d.finishAll()
		if after := d.top().(*playView).snap; after.ID != before.ID || len(after.Turns) == 0 {
			t.Errorf("after %s it is game %d, not %d", opening, after.ID, before.ID)
		}
	}
}

func TestZeroPointsToTheTable(t *testing.T) {
	t.Parallel()
	d := drive(t, Options{NoAnimation: true, Visit: visitOf(t, seeded(castle.Name, 1))})
	d.tour(stop{"0", "The list is in the table above"}, stop{"⏎", "round 1.*The list is in the table"}, stop{"03", "▸ 3 bucket"})
}

func TestEnterTakesTheKeyboardAsSpaceDoes(t *testing.T) {
	t.Parallel()
	plan := seeded(beach.Name, 1)
	plan.People = 2
	d := drive(t, Options{NoAnimation: true, Visit: visitOf(t, plan)})
	d.tour(stop{"", "Player 1 picks next"}, stop{"⏎", "▸ 1 pail"}, stop{"j⏎⏎⏎", "Player 2 picks next"})
}

// knockedByTwo finds a game in which two rivals' knocks land on the player together.
func knockedByTwo(t *testing.T) *session.Visit {
	for seed := range game.Seed(200) {
		v := session.NewServices(store.InMemory(), session.Config{}).Local(t.Context())
		plan := seeded(beach.Name, seed)
		plan.Level = 4
		v.Opening.Game = must.Get(v.Games.Start(t.Context(), plan))
		if playUntilKnockedByTwo(t, v.Opening.Game) {
			return v
		}
	}
	t.Fatal("no game had two knocks")
	return nil
}

func playUntilKnockedByTwo(t *testing.T, handle *match.Handle) bool {
	for snap := handle.Snapshot(); !snap.Ended; snap = handle.Snapshot() {
		knocks := 0
		for _, result := range snap.State.(beach.State).Results() {
			if result.Action == beach.Knock && result.Target == 0 && result.Fell > 0 {
				knocks++
			}
		}
		if knocks == 2 {
			return true
		}
		must.Do(handle.Play(t.Context(), snap, "bucket"))
		must.Do(handle.PlayComputer(t.Context()))
	}
	return false
}

func TestBothKnockersAreNamed(t *testing.T) {
	t.Parallel()
	d := drive(t, Options{NoAnimation: true, Visit: knockedByTwo(t)})
	d.tour(stop{"", `(Juno|Kai) and (Kai|Nell) knocked \d+ f\w+ off your castle`})
}

func TestTheMapsLegendHasTheMarkersInk(t *testing.T) {
	t.Parallel()
	d := drive(t, Options{NoAnimation: true, Visit: visitOf(t, seeded(marbles.Name, 1))})
	d.press("⏎")
	d.finishAll()
	d.tour(stop{"my", "Map.*your game"})
	inks := map[string]int{}
	for _, code := range strings.Split(d.View().Content, "\x1b") {
		if ink, text, _ := strings.Cut(code, "m"); strings.Contains(text, "●") {
			inks[ink]++
		}
	}
	for _, dots := range inks {
		if len(inks) != 1 || dots < 2 {
			t.Errorf("the dots are in these inks: %v", inks)
		}
	}
}
