package toygame

import (
	"github.com/spf13/pflag"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/catalog/form"
)

// This file is the game's catalog file.

const usualTarget = 7

var entry = catalog.Entry{
	Name:       name,
	Title:      "Counting",
	Pitch:      "Count on by 1 or 2, and get there first.",
	Rules:      []string{"Whoever reaches the target wins."},
	NewOptions: func() catalog.Options { return &options{setup{Target: usualTarget}} },
	OptionsFor: func(played game.Setup, _ bool) catalog.Options { return &options{played.(setup)} },
	Decode:     catalog.DecodeAs[setup],
}

type options struct{ setup setup }

func (*options) Seats() int { return 2 }

func (o *options) Fields(*catalog.Plan, catalog.Offer) []form.Field {
	return []form.Field{form.Number("Target", "The number to reach.", 1, 9, o.setup.Target, func(n int) { o.setup.Target = n })}
}

func (o *options) BindFlags(flags *pflag.FlagSet, _ *catalog.Plan) func(catalog.Offer) error {
	flags.IntVar(&o.setup.Target, "target", usualTarget, "the number to reach")
	return func(catalog.Offer) error { return nil }
}

func (o *options) Deal(catalog.Plan, *game.Dice) catalog.Deal {
	return catalog.Deal{Setup: o.setup, Usual: o.setup.Target == usualTarget}
}
