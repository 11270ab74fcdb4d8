package beach

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/recess/recess/game"
)

// ErrNotNow is the fault of picking an action that cannot be taken this round.
const ErrNotNow game.Fault = "action not possible"

// obstacle is why an action cannot be taken. It is a number, not a sentence,
// because trial games ask millions of times.
type obstacle uint8

const (
	none obstacle = iota
	notOnThisBeach
	notHeld
	turretsDone
	tooLow
	tooDry
	knocksSpent
	nobodyAhead
	outOfReach
	targetSafe
	targetShaken
)

func (b *board) legal(seat game.Seat) iter.Seq[Action] {
	return func(yield func(Action) bool) {
		for action := Pail; action <= Mould; action++ {
			if b.obstacle(seat, action) == none && !yield(action) {
				return
			}
		}
	}
}

func (b *board) obstacle(seat game.Seat, action Action) obstacle {
	switch {
	case action.found() && !slices.Contains(b.crate(seat), action):
		return notHeld
	case action.addsTurret():
		return b.turretObstacle(&b.builders[seat], action)
	case action == Knock:
		return b.knockObstacle(seat)
	}
	return none
}

func (b *board) turretObstacle(builder *Builder, action Action) obstacle {
	switch {
	case b.setup.NoTurrets:
		return notOnThisBeach
	case builder.Turrets == maxTurrets:
		return turretsDone
	case builder.Height < builder.nextTurretAt():
		return tooLow
	case action == Turret && builder.Water < turretWater:
		return tooDry
	}
	return none
}

func (b *board) knockObstacle(seat game.Seat) obstacle {
	if b.setup.NoKnocks {
		return notOnThisBeach
	}
	if b.builders[seat].Knocks == 0 {
		return knocksSpent
	}
	return b.builders[seat].reaches(&b.builders[b.target(seat)])
}

// reaches says why a builder who has a knock left cannot swing at a rival.
func (b *Builder) reaches(rival *Builder) obstacle {
	lead := rival.Height - b.Height
	switch {
	case lead < 1:
		return nobodyAhead
	case lead > knockReach:
		return outOfReach
	case rival.Height <= rival.Safe:
		return targetSafe
	case rival.shaken:
		return targetShaken
	}
	return none
}

func (b *board) explain(seat game.Seat, why obstacle) string {
	if why == tooLow {
		return "needs " + strconv.Itoa(b.builders[seat].nextTurretAt()) + " feet"
	}
	return reasons[why]
}

var reasons = [...]string{
	notOnThisBeach: "not on this beach",
	notHeld:        "it is not in your crate",
	turretsDone:    "all three made",
	tooDry:         fmt.Sprintf("needs %d water", turretWater),
	knocksSpent:    "both are spent",
	nobodyAhead:    "nobody is ahead",
	outOfReach:     fmt.Sprintf("leader over %d ahead", knockReach),
	targetSafe:     "leader's sand is safe",
	targetShaken:   "leader was just hit",
}
