package beach

import "github.com/recess/recess/game"

const (
	startingWater = 3
	turretWater   = 2
	turretStep    = 25 // feet needed for each further turret
	maxTurrets    = 3
	crateStep     = 30 // feet between crates
	crates        = 2
	crateSize     = 2
	knocksEach    = 2
	knockReach    = 40
	knockLow      = 10
	knockHigh     = 20
	knockGain     = 5 // at least
	unpacked      = -1
)

// Builder is one player's castle and supplies.
type Builder struct {
	Height int
	// Safe is the height that no knock can go below.
	Safe    int
	Turrets int
	Water   int
	// Knocks is how many are left.
	Knocks int
	Skill  int

	cratesFound int
	holdsCrate  bool
	shaken      bool // lost sand last round
}

// board is all that is public. It holds no pick and no roll, so a computer
// player that is given only the board cannot cheat. It is a flat value, so
// trial games copy it without allocating.
type board struct {
	setup          Setup
	seats          int
	played         int // rounds
	sand, nextSand Sand
	packing        int // index into packings
	builders       [MaxBuilders]Builder
	// known is set only on the copies that a search plays out.
	known *knownWorths
}

func (b *board) turretsToWin() int {
	if b.setup.NoTurrets {
		return 0
	}
	return maxTurrets
}

func (b *board) finished(builder *Builder) bool {
	return builder.Height >= Goal && builder.Turrets >= b.turretsToWin()
}

func (b *board) anyFinished() bool {
	for seat := range b.seats {
		if b.finished(&b.builders[seat]) {
			return true
		}
	}
	return false
}

func (b *board) over() bool { return b.played >= TideRound || b.anyFinished() }

// share is the seat's part of the win. Turrets and then feet rank the builders
// at the tide, and also before it, when the best of them has finished.
func (b *board) share(seat game.Seat) float64 {
	mine := &b.builders[seat]
	equals := 0
	for i := range b.seats {
		other := &b.builders[i]
		switch {
		case other.Turrets > mine.Turrets, other.Turrets == mine.Turrets && other.Height > mine.Height:
			return 0
		case other.Turrets == mine.Turrets && other.Height == mine.Height:
			equals++
		}
	}
	return 1 / float64(equals)
}

// target is the tallest rival; among equals the least safe, then the next seat.
func (b *board) target(seat game.Seat) game.Seat {
	best := -1
	for step := 1; step < b.seats; step++ {
		i := int(seat) + step
		if i >= b.seats {
			i -= b.seats
		}
		rival := &b.builders[i]
		if best < 0 || rival.Height > b.builders[best].Height ||
			(rival.Height == b.builders[best].Height && rival.Safe < b.builders[best].Safe) {
			best = i
		}
	}
	return game.Seat(best)
}

// crate returns the two finds that the seat may choose between, or none.
func (b *board) crate(seat game.Seat) []Action {
	builder := &b.builders[seat]
	if !builder.holdsCrate || b.packing == unpacked {
		return nil
	}
	return packings[b.packing][builder.cratesFound-1][:]
}

// mixing is the water that a building action needs this round.
func (b *board) mixing(action Action) int { return int(b.sand) * specs[action].size }

// boosted adds 10% for each turret and 2% for each skill level above the
// first, and rounds once, half up.
func (b *Builder) boosted(roll int) int {
	return (roll*(10+b.Turrets)*(49+b.Skill) + 250) / 500
}

func (b *Builder) nextTurretAt() int { return turretStep * (b.Turrets + 1) }
