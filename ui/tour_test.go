//go:build unix

package ui

import (
	"image/color"
	"strings"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/player/tour"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/store"
)

// visitOnTour opens with a tour that has come so far.
func visitOnTour(t *testing.T, steps ...model.TourStep) *session.Visit {
	v := session.NewServices(store.InMemory(), session.Config{}).Local(t.Context())
	v.Account.AddTours(model.Tours{Latest: model.Tour{ID: 1, Seed: 1, Grade: 1, Steps: steps}})
	v.Opening.Page = session.TourPage
	return v
}

var tourWin = model.TourStep{Game: model.Won, Points: 150}

// winsWith are the steps of a win for each prize, and then of one more.
func winsWith(prizes ...beach.Prize) []model.TourStep {
	var steps []model.TourStep
	for _, prize := range prizes {
		steps = append(steps, tourWin, model.TourStep{Took: string(prize)})
	}
	return append(steps, tourWin)
}

func TestTheTourOpensFromTheCareerAndCanBeGivenUp(t *testing.T) {
	t.Parallel()
	s := menuScreen(t)
	s.Type("jjj", enter)
	s.Click("Beach tour")
	s.Click("▸ ★ Beach tour")
	s.See("Seven beaches and three lives", "Your best scores")
	s.Click("enter set out")
	s.See("Beach 1 of 7", "3 lives", "Against")
	s.Type(enter)
	s.See("Tour, beach 1", "3 lives · round 1 · your move")
	s.Type(esc)
	s.See("Beach 1 of 7")
	s.Type("x")
	s.See("Give this tour up for good")
	s.Type("y")
	s.See("Tour given up.", "You won 0 of 7 beaches")
}

func TestALatePrizeMeansGivingOneUp(t *testing.T) {
	t.Parallel()
	v := visitOnTour(t, winsWith("kite", "dune", "clay", "crab")...)
	second := string(tour.Of(v.Account.Profile().Tours.Latest).Offer()[1])
	s := run(t, Options{NoAnimation: true, Visit: v}, color.Black)
	s.See("Choose a prize", "You have the crab, clay, kite and dune.", "n keep yours")
	s.Type(right, enter)
	s.See("Give up the crab for the " + second + "?")
	s.Type(esc)
	s.See("Choose a prize")
	s.Type(right, enter)
	s.Click("Kite")
	s.See("Give up the kite for the " + second + "?")
	s.Click("▸ Kite")
	s.See("Beach 6 of 7", "Your prizes: 4 of 4")
	if held := tour.Of(v.Account.Profile().Tours.Latest).Prizes; held.Has("kite") || !held.Has(beach.Prize(second)) {
		t.Errorf("the player holds %v", held.List())
	}
}

func TestAWholeTourFitsEveryWindow(t *testing.T) {
	t.Parallel()
	d := drive(t, Options{NoAnimation: true, Visit: visitOnTour(t)})
	for d.finishAll(); d.top().(*tourView).standing.UnderWay(); d.finishAll() {
		d.checkFit()
		s := d.top().(*tourView).standing
		switch {
		case s.Choosing && s.Full():
			d.tour(stop{"⏎", "Give up the"}, stop{"⏎", `Beach \d of 7`})
		case s.Choosing:
			d.tour(stop{"⏎", `Beach \d of 7`})
		default:
			d.tour(stop{"⏎", "Tour, beach.*round 1 · your move"})
			d.playBest()
			d.tour(stop{"", "(a prize to choose|li(fe|ves) left|last life|Tour cleared|no life).*n on with the tour"})
			d.press("n")
		}
	}
	d.tour(stop{"", `You won \d of 7 beaches.*best yet`}, stop{"?", "help.*A loss costs a life"}, stop{"⎋⏎", "Beach 1 of 7"})
}

func TestAClearedTourOffersTheNextGrade(t *testing.T) {
	t.Parallel()
	v := visitOnTour(t)
	cleared := tour.Of(model.Tour{ID: 2, Grade: 1, Steps: winsWith("", "", "", "", "", "")})
	v.Account.AddTours(cleared.Kept())
	drive(t, Options{NoAnimation: true, Visit: v}).tour(
		stop{"", "Tour cleared!.*1050 +7/7.*Grade 2 is open.*◂ grade 2 ▸"},
		stop{"h", "◂ grade 1 ▸"},
		stop{"l⏎", "grade 2 · 0 points.*Beach 1 of 7"},
	)
}

// Every prize's whole rule must show on its card, and the table must hold four prize tools and a crate.
func TestEveryPrizeAndTwistCanBeRead(t *testing.T) {
	t.Parallel()
	for _, prize := range beach.AllPrizes().List() {
		v := visitOnTour(t, winsWith("kite", "dune", "clay", "crab")...)
		d := drive(t, Options{NoAnimation: true, Visit: v})
		d.finishAll()
		d.top().(*tourView).taking = prize
		words := strings.Fields(prize.Rule())
		d.tour(stop{"", words[0] + ".*" + words[len(words)-1]})
	}
	for _, twist := range beach.Twists() {
		setup := beach.Usual(3)
		setup.Twist = twist
		setup.Prizes = setup.Prizes.With("sieve").With("digger").With("watering can").With("sandbags")
		plan := seeded(beach.Name, game.Seed(len(twist)))
		plan.Options = catalog.FixedBeach(setup)
		d := localTour(t, plan, stop{"c", "Chance.*~.*sandbags"})
		d.tour(rounds("tt⏎", 3)...)
	}
}
