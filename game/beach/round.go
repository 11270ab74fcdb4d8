package beach

import "github.com/recess/recess/game"

// Result is what one builder did in a round, and what came of it.
type Result struct {
	Action Action
	// Gained and Lost are in feet.
	Gained, Lost int
	// Halved means that there was too little water to mix the sand.
	Halved bool
	// Target is whom a knock was aimed at, and Fell what it brought down.
	Target  game.Seat
	Fell    int
	Stopped bool
	Crate   bool
}

// rolls are one round's dice: each seat's feet, and the knock on each castle.
type rolls struct{ feet, knock [MaxBuilders]int }

// resolve plays a round out in the order that the rules give.
func (b *board) resolve(picks *[MaxBuilders]Action, dice *rolls, results *[MaxBuilders]Result) {
	for seat := range b.seats {
		results[seat] = Result{Action: picks[seat]}
		if picks[seat] == Knock {
			results[seat].Target = b.target(game.Seat(seat))
		}
	}
	for seat := range b.seats {
		b.builders[seat].prepare(dice.feet[seat], &results[seat])
	}
	for seat := range b.seats {
		if picks[seat] == Knock {
			b.knock(seat, dice, results)
		}
	}
	for seat := range b.seats {
		builder := &b.builders[seat]
		result := &results[seat]
		if specs[result.Action].builds {
			builder.build(dice.feet[seat], b.mixing(result.Action), result)
		}
		builder.shaken = result.Lost > 0
		if !b.setup.NoFinds {
			result.Crate = builder.find()
		}
	}
	b.played++
}

// prepare does whatever protects a castle before the knocks land.
func (b *Builder) prepare(roll int, result *Result) {
	action := result.Action
	if action.found() {
		b.holdsCrate = false
	}
	if action == Hose || action == Mould {
		result.Gained = roll
		b.Height += roll
	}
	if action.fillsMoat() {
		b.Water = Tank
	}
	if action == Turret {
		b.Water -= turretWater
	}
	if action.addsTurret() {
		b.Turrets++
		b.Safe = b.Height
	}
}

// knock lands one hit on a castle however many aim at it; each gains in full.
func (b *board) knock(seat int, dice *rolls, results *[MaxBuilders]Result) {
	mine := &results[seat]
	target := &b.builders[mine.Target]
	theirs := &results[mine.Target]
	mine.Stopped = theirs.Action.fillsMoat()
	if !mine.Stopped && theirs.Lost == 0 {
		theirs.Lost = min(dice.knock[mine.Target], target.Height-target.Safe)
		target.Height -= theirs.Lost
	}
	mine.Fell = theirs.Lost
	mine.Gained = max(theirs.Lost, knockGain)
	b.builders[seat].Height += mine.Gained
	b.builders[seat].Knocks--
}

func (b *Builder) build(roll, water int, result *Result) {
	result.Gained = b.yield(roll, water)
	result.Halved = b.Water < water
	if !result.Halved {
		b.Water -= water
	}
	b.Height += result.Gained
}

// yield is the feet that a building roll comes to.
func (b *Builder) yield(roll, water int) int {
	if b.Water < water {
		return b.boosted(roll) / 2
	}
	return b.boosted(roll)
}

func (b *Builder) find() bool {
	reached := min(b.Height/crateStep, crates)
	if reached <= b.cratesFound {
		return false
	}
	b.cratesFound = reached
	b.holdsCrate = true
	return true
}
