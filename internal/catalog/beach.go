package catalog

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/form"
)

// The rules are apart, so that a beach of the career can give only those that it plays by.
const (
	winningRule = "Each round everyone picks one action in secret, and all are revealed together. To win, end a round with 100 feet and three turrets; the tallest such castle wins. After round 20 the tide comes in, and the most turrets, then the most feet, win."
	racingRule  = "Each round everyone picks one action in secret, and all are revealed together. The tallest castle wins, once one has 100 feet or the tide comes in after round 20."
	waterRule   = "Water: on wet sand building is free. On damp sand a bucket needs 1 water and a shovel 2, and on dry sand twice that. The pail needs none. With too little, your roll is halved. Fetching fills your tank to 5."
	moatRule    = " It also fills your moat, which stops any knock that round."
	turretRule  = "Turrets cost 2 water, and you can make them from 25, 50 and 75 feet. Each makes your height safe from knocks for good, and adds 10% to your later building."
	findRule    = "Finds: at 30 and 60 feet you find a crate of two tools, and may use one of them once. A new crate replaces an unused one."
	knockRule   = "Knocks: twice a game, swing at your tallest rival if they are 1 to 40 feet ahead, above their safe height, and lost no sand last round. They lose 10 to 20 feet, never going below their safe height. You gain what fell, and at least 5."
)

var beachEntry = Entry{
	Name:       beach.Name,
	Title:      "Beach",
	Pitch:      "Everyone picks in secret. Fetch water, raise turrets and knock the leader down.",
	Rules:      []string{winningRule, waterRule + moatRule, turretRule, findRule, knockRule},
	StandIns:   true,
	Secret:     true,
	NewOptions: func() Options { return newBeachOptions(beach.MaxBuilders) },
	OptionsFor: func(setup game.Setup, _ bool) Options { return newBeachOptions(setup.Seats()) },
	Decode:     DecodeAs[beach.Setup],
	Luck:       beachLuck,
	Moment:     beachMoment,
	ReadMove: func(state game.State, seat game.Seat, typed string) (game.Move, error) {
		return state.(beach.State).ReadAction(seat, typed)
	},
}

// BeachOptions are the choices in Beach. Nothing is dealt, so they are the setup itself.
type BeachOptions struct{ Setup beach.Setup }

func newBeachOptions(builders int) Options { return &BeachOptions{beach.Setup{Builders: builders}} }

// Seats is the number of builders.
func (o *BeachOptions) Seats() int { return o.Setup.Builders }

// Deal counts any number of builders as usual, because that is seating rather than rules.
func (o *BeachOptions) Deal(Plan, *game.Dice) Deal {
	return Deal{Setup: o.Setup, Usual: o.Setup == beach.Setup{Builders: o.Setup.Builders}}
}

// Fields offers the number of builders.
func (o *BeachOptions) Fields(plan *Plan, _ Offer) []form.Field {
	set := func(builders int) {
		o.Setup.Builders = builders
		plan.People = min(plan.People, builders)
	}
	return []form.Field{
		form.Number("Builders", "How many castles are on the beach.", 2, beach.MaxBuilders, o.Setup.Builders, set),
	}
}

// BindFlags adds --rivals and --people.
func (o *BeachOptions) BindFlags(flags *pflag.FlagSet, plan *Plan) func() error {
	rivals := flags.Int("rivals", o.Setup.Builders-1, "builders besides you, friends included: `1..3`")
	people := flags.Int("people", 1, "how many of the builders play at this keyboard: `1..4`")
	return func() error {
		if flags.Changed("people") {
			plan.People = *people
		}
		if plan.People > 1 && !flags.Changed("rivals") {
			*rivals = min(plan.People, beach.MaxBuilders) - 1 // friends play each other
		}
		o.Setup.Builders = *rivals + 1
		return CheckRivals(*rivals)
	}
}

// CheckRivals refuses a value of --rivals that Beach has no seats for.
func CheckRivals(rivals int) error {
	if rivals < 1 || rivals >= beach.MaxBuilders {
		return fmt.Errorf("--rivals must be from 1 to %d, not %d", beach.MaxBuilders-1, rivals)
	}
	return nil
}
