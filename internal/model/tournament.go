package model

import "github.com/recess/recess/game"

// Legs is how many games a pair plays: the same deal, once from each side.
const Legs = 2

// Tournament is a class's Swiss tournament. The results of its games are not here, but read from the games.
type Tournament struct {
	Game   SetGame `json:"game"`
	Rounds []Round `json:"rounds"`
	Over   bool    `json:"over,omitempty"`
}

// Round is everybody's pairing for one round.
type Round struct {
	Pairs []Pair `json:"pairs"`
	// Bye is the pupil who was left over, if any.
	Bye PlayerID `json:"bye,omitempty"`
}

// Pair is two pupils in a round. The first starts the first game.
type Pair struct {
	Number  int         `json:"number"`
	Players [2]PlayerID `json:"players"`
	Seed    game.Seed   `json:"seed"`
	// Ruling, if set, is the teacher's result, in place of the games'.
	Ruling *[2]HalfPoints `json:"ruling,omitempty"`
}

// Fixture numbers one game of a pair, within its class.
type Fixture int

// Fixture is the number of the pair's first game for leg 0, and of its second for leg 1.
func (p Pair) Fixture(leg int) Fixture { return Fixture(Legs*p.Number + leg) }

// Leg is 0 for a pair's first game.
func (f Fixture) Leg() int { return int(f) % Legs }

// HalfPoints are a tournament's points, doubled so that a draw is a whole number.
type HalfPoints int

// HalfPointsFor is what one game's outcome earns.
func HalfPointsFor(status Status) HalfPoints { return map[Status]HalfPoints{Won: 2, Drawn: 1}[status] }

// Points is the usual figure.
func (h HalfPoints) Points() float64 { return float64(h) / 2 }
