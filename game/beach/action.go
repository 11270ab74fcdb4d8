package beach

import "github.com/recess/recess/game"

// Action is something a builder can spend a round on.
type Action uint8

// The last four actions are found in crates.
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
	hidden // somebody else's secret pick
)

type spec struct {
	name      string
	low, high int // feet, for an action that rolls
	builds    bool
	size      int // water to mix, for each step of thirst
}

var specs = [...]spec{
	Pail:   {name: "pail", low: 9, high: 11, builds: true},
	Bucket: {name: "bucket", low: 8, high: 18, builds: true, size: 1},
	Shovel: {name: "shovel", low: 1, high: 27, builds: true, size: 2},
	Fetch:  {name: "fetch"},
	Turret: {name: "turret"},
	Knock:  {name: "knock"},
	Truck:  {name: "dump truck", low: 2, high: 40, builds: true, size: 1},
	Barrow: {name: "barrow", low: 20, high: 24, builds: true, size: 1},
	Hose:   {name: "hose", low: 7, high: 11},
	Mould:  {name: "golden mould", low: 1, high: 3},
	hidden: {name: "secret"},
}

// packings are the ways to share four finds between two crates.
var packings = [...][2][2]Action{
	{{Truck, Barrow}, {Hose, Mould}},
	{{Truck, Hose}, {Barrow, Mould}},
	{{Truck, Mould}, {Barrow, Hose}},
	{{Barrow, Hose}, {Truck, Mould}},
	{{Barrow, Mould}, {Truck, Hose}},
	{{Hose, Mould}, {Truck, Barrow}},
}

func (a Action) String() string { return specs[a].name }

// Move writes the action in the game's notation.
func (a Action) Move() game.Move { return game.Move(a.String()) }

func (a Action) found() bool      { return a >= Truck }
func (a Action) rolls() bool      { return specs[a].high > 0 }
func (a Action) fillsMoat() bool  { return a == Fetch || a == Hose }
func (a Action) addsTurret() bool { return a == Turret || a == Mould }

func actionNamed(move game.Move) (Action, bool) {
	for action := Pail; action <= Mould; action++ {
		if action.Move() == move {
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
