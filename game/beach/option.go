package beach

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
)

// Option is an action as it stands for one builder this round.
type Option struct {
	Action Action
	// Open is false when the action cannot be taken.
	Open bool
	// Low and High are the feet it can add, with every bonus and penalty.
	Low, High int
	// Water is the change in the tank.
	Water int
	// Note says what else it does or, if it is not open, why not.
	Note string
}

// Feet words the option's range: "9-11 ft", or nothing.
func (o Option) Feet() string {
	switch o.High {
	case 0:
		return ""
	case o.Low:
		return strconv.Itoa(o.Low) + " ft"
	}
	return strconv.Itoa(o.Low) + "-" + strconv.Itoa(o.High) + " ft"
}

// Options lists this beach's actions and the finds in the seat's crate.
func (s State) Options(seat game.Seat, cast game.Cast) []Option {
	options := make([]Option, 0, Knock+crateSize)
	for action := Pail; action <= Mould; action++ {
		why := s.obstacle(seat, action)
		switch why {
		case none:
			options = append(options, s.option(seat, action, cast))
		case notHeld, notOnThisBeach:
		default:
			options = append(options, Option{Action: action, Note: s.explain(seat, why)})
		}
	}
	return options
}

// ReadAction reads an option's number, or its name or the last word of it.
func (s State) ReadAction(seat game.Seat, typed string) (game.Move, error) {
	options := s.Options(seat, game.Cast{Names: make([]string, s.seats)})
	if n, ok := text.Whole(typed); ok && n >= 1 && n <= len(options) {
		return options[n-1].Action.Move(), nil
	}
	typed = strings.ToLower(strings.TrimSpace(typed))
	for action := Pail; action <= Mould; action++ {
		if typed == action.String() || strings.HasSuffix(action.String(), " "+typed) {
			return action.Move(), nil
		}
	}
	return "", game.ErrNotation.Because("An action's name or a whole number from 1 to %d is needed.", len(options))
}

func (b *board) option(seat game.Seat, action Action, cast game.Cast) Option {
	me := &b.builders[seat]
	o := Option{Action: action, Open: true, Low: specs[action].low, High: specs[action].high}
	switch action {
	case Fetch, Hose:
		o.Water = Tank - me.Water
		o.Note = "fills tank, stops knocks"
		if b.setup.NoKnocks {
			o.Note = "fills your tank"
		}
	case Turret:
		o.Water = -turretWater
		o.Note = fmt.Sprintf("%d ft safe, rolls +10%%", me.Height)
	case Mould:
		o.Note = "a turret for no water"
	case Knock:
		target := b.target(seat)
		exposed := b.builders[target].Height - b.builders[target].Safe
		o.Low = max(min(knockLow, exposed), knockGain)
		o.High = max(min(knockHigh, exposed), knockGain)
		o.Note = fmt.Sprintf("from %s, %d left", cast.Object(target), me.Knocks)
	default:
		water := b.mixing(action)
		o.Low = me.yield(o.Low, water)
		o.High = me.yield(o.High, water)
		o.Water = -water
		if me.Water < water {
			o.Water = 0
			o.Note = fmt.Sprintf("halved: needs %d water", water)
		} else if action.found() {
			o.Note = "from your crate, once"
		}
	}
	return o
}
