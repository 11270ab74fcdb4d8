package beach

import "github.com/recess/recess/game"

// What the rule of thumb thinks things are worth, in feet. Tuned by self-play.
const (
	waterWorth  = 2  // each unit in the tank
	tripCost    = 9  // each fetch that the turrets still call for
	turretWorth = 19 // about a round's building, and the bonus
	mouldWorth  = 16 // less, as it is best kept for when water runs short
	fetchCost   = 5  // against fetching early
	findCost    = 5  // a find keeps, so it can wait for a better round
	surplusCost = 20 // for building past the goal while turrets are missing
	meanKnock   = (knockLow + knockHigh) / 2
)

// sensible is a rule of thumb that looks no further than this round. Noise makes
// it vary: each two of its bits add up to 3 feet to one action's worth.
func (b *board) sensible(seat game.Seat, noise int) Action {
	me := &b.builders[seat]
	worths := b.worthsFor(seat)
	// The worth and the action go in one number, so that max finds the best
	// without a branch, and the earliest among equals. Searches spend most of their time here.
	const actionBits = 4
	rank := func(action Action, extra int) int {
		feet := int(worths.feet[action]) + extra + noise>>(2*(action-1)&63)&3
		return feet<<actionBits - int(action)
	}
	top := max(rank(Pail, 0), rank(Bucket, 0), rank(Shovel, 0), rank(Fetch, 0))
	if b.turretObstacle(me, Turret) == none {
		top = max(top, rank(Turret, 0))
	}
	if me.Knocks > 0 {
		if rival := &b.builders[b.target(seat)]; me.reaches(rival) == none {
			top = max(top, rank(Knock, min(rival.Height-rival.Safe, meanKnock)))
		}
	}
	for _, find := range b.crate(seat) {
		if find != Mould || b.turretObstacle(me, Mould) == none {
			top = max(top, rank(find, -findCost))
		}
	}
	return Action(-top & (1<<actionBits - 1))
}

// worths is the worth of each action, whether it is open or not.
type worths struct {
	known bool
	feet  [Mould + 1]int8
}

// knownWorths has a place for everything that those worths depend on within one
// game: the seat, the sand, turrets, water, and whether the goal is reached.
type knownWorths [MaxBuilders][Dry + 1][maxTurrets + 1][Tank + 1][2]worths

// worthsFor remembers its answers during a search, which asks the same few questions thousands of times.
func (b *board) worthsFor(seat game.Seat) *worths {
	me := &b.builders[seat]
	var w *worths
	if b.known == nil {
		w = new(worths)
	} else {
		w = &b.known[seat][b.sand][me.Turrets][me.Water][min(uint(me.Height)/Goal, 1)]
	}
	if !w.known {
		for action := Pail; action <= Mould; action++ {
			w.feet[action] = int8(b.worth(me, action))
		}
		w.known = true
	}
	return w
}

func randomNoise(dice *game.Dice) int { return dice.RandomBetween(0, 1<<20-1) }

// worth is the feet an action adds, and the value of the water and turrets it leaves.
func (b *board) worth(me *Builder, action Action) int {
	feet := (specs[action].low + specs[action].high) / 2
	water := me.Water
	owed := b.turretsToWin() - me.Turrets
	switch {
	case action.fillsMoat():
		feet -= fetchCost
		water = Tank
	case action == Turret:
		feet = turretWorth
		water -= turretWater
		owed--
	case action == Mould:
		feet = mouldWorth
		owed--
	case action != Knock:
		mixing := b.mixing(action)
		feet = me.yield(feet, mixing)
		if water >= mixing {
			water -= mixing
		}
		if me.Height >= Goal {
			feet -= surplusCost
		}
	}
	trips := (max(owed-water/turretWater, 0) + 1) / 2 // a tank makes two turrets
	return feet + waterWorth*water - tripCost*trips
}

// aimless is any action but topping up a full tank. At the goal it gets on
// with its turrets, so that games do not drag on to the tide.
func (b *board) aimless(seat game.Seat, dice *game.Dice) Action {
	if b.builders[seat].Height >= Goal {
		return b.sensible(seat, 0)
	}
	var actions []Action
	for action := range b.legal(seat) {
		if action != Fetch || b.builders[seat].Water < Tank {
			actions = append(actions, action)
		}
	}
	return actions[dice.RandomBetween(0, len(actions)-1)]
}
