package beach

import "github.com/recess/recess/game"

// Action is something a builder can spend a round on.
type Action uint8

// Everybody has the first six actions. The next four are found in crates, and the five after those are prizes.
// Carving is only for a setup that has it.
const (
	noAction Action = iota
	Pail
	Bucket
	Shovel
	Fetch
	Turret
	Knock
	Truck
	Barrow
	Hose
	Mould
	Sieve
	Spade
	Digger
	Can
	Sandbags
	Carve
	actionCount

	hidden = actionCount // somebody else's secret pick
)

// span is a range of feet, both ends included.
type span struct{ low, high int }

func (s span) mean() int { return (s.low + s.high) / 2 }

// meanUpTo is the mean of rolls that are cut off at a limit.
func (s span) meanUpTo(limit int) int {
	if limit <= s.low {
		return limit
	}
	over := max(s.high-limit, 0)
	return (s.low + s.high - over*(over+1)/(s.high-s.low+1)) / 2
}

type spec struct {
	name   string
	feet   span // for an action that rolls
	builds bool
	size   int // water to mix, for each step of thirst
}

// A setup may replace the numbers of the first three.
var specs = [...]spec{
	Pail:     {name: "pail", feet: span{9, 11}, builds: true},
	Bucket:   {name: "bucket", feet: span{8, 18}, builds: true, size: 1},
	Shovel:   {name: "shovel", feet: span{1, 27}, builds: true, size: 2},
	Fetch:    {name: "fetch"},
	Turret:   {name: "turret"},
	Knock:    {name: "knock"},
	Truck:    {name: "dump truck", feet: span{2, 40}, builds: true, size: 1},
	Barrow:   {name: "barrow", feet: span{20, 24}, builds: true, size: 1},
	Hose:     {name: "hose", feet: span{7, 11}},
	Mould:    {name: "golden mould", feet: span{1, 3}},
	Sieve:    {name: "sieve", feet: span{4, 28}, builds: true},
	Spade:    {name: "spade", feet: span{17, 22}, builds: true, size: 1},
	Digger:   {name: "digger", feet: span{12, 36}, builds: true, size: 4},
	Can:      {name: "watering can", feet: span{9, 13}, builds: true},
	Sandbags: {name: "sandbags", feet: span{12, 16}, builds: true},
	Carve:    {name: "carve"},
	hidden:   {name: "secret"},
}

// knockTools are the tools that a knock can be made with, the smallest first.
var knockTools = [...]Action{Pail, Bucket, Shovel}

// packings are the ways to share four finds between two crates.
var packings = [...][2][crateSize]Action{
	{{Truck, Barrow}, {Hose, Mould}},
	{{Truck, Hose}, {Barrow, Mould}},
	{{Truck, Mould}, {Barrow, Hose}},
	{{Barrow, Hose}, {Truck, Mould}},
	{{Barrow, Mould}, {Truck, Hose}},
	{{Hose, Mould}, {Truck, Barrow}},
}

func (a Action) String() string { return specs[a].name }

// Move writes the action in the game's notation, with its usual water or tool.
func (a Action) Move() game.Move { return game.Move(a.String()) }

// FillsMoat reports whether the action stops any knock in its round.
func (a Action) FillsMoat() bool { return a.fillsTank() || a == Sandbags }

func (a Action) found() bool      { return a >= Truck && a <= Mould }
func (a Action) prize() bool      { return a >= Sieve && a <= Sandbags }
func (a Action) builds() bool     { return specs[a].builds }
func (a Action) fillsTank() bool  { return a == Fetch || a == Hose }
func (a Action) addsTurret() bool { return a == Turret || a == Mould }

func actionNamed(name string) (Action, bool) {
	for action := Pail; action < actionCount; action++ {
		if action.String() == name {
			return action, true
		}
	}
	return noAction, false
}

// Sand is a round's sand. Its value is its thirst: the water that mixing
// takes for each step of a tool's size.
type Sand int

// The kinds of sand, all equally likely.
const (
	Wet Sand = iota
	Damp
	Dry
)

func (s Sand) String() string { return [...]string{"wet", "damp", "dry"}[s] }
