package catalog

import (
	"fmt"
	"slices"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
)

const (
	usualHeaps  = 2
	usualRivals = 3
)

// Plan is the choices for a new game, before anything is dealt.
type Plan struct {
	Game  game.Name
	Level game.Level
	// People is how many play at this keyboard. Computers take the other seats.
	People int
	// Seed is nil unless the player chose one.
	Seed *game.Seed

	// Heaps are the player's own. Without them, HeapCount heaps are dealt.
	Heaps         []int
	HeapCount     int
	Last          marbles.Ending
	ComputerFirst bool

	// Kit is nil for the standard kit.
	Kit *castle.Kit

	Rivals int
	// Stage is the career's beach, counted from 1, or 0 outside the career.
	Stage int
	Skill int
}

// Usual is the default setup of a game.
func Usual(name game.Name) Plan {
	return Plan{Game: name, Level: game.MinLevel, People: 1, HeapCount: usualHeaps, Last: marbles.LastLoses, Rivals: usualRivals}
}

// Ranked reports whether the plan has the default setup and an unchosen seed.
// The number of people and of rivals is seating, not setup.
func (p Plan) Ranked() bool {
	return p.Seed == nil && p.Stage == 0 && !p.ComputerFirst &&
		p.Heaps == nil && p.HeapCount == usualHeaps && p.Last == marbles.LastLoses &&
		(p.Kit == nil || (p.Kit.Goal == castle.Kits()[0].Goal && slices.Equal(p.Kit.Tools, castle.Kits()[0].Tools)))
}

// Deal makes the plan into a setup that the rules accept.
func (p Plan) Deal(seed game.Seed) (game.Setup, error) {
	entry := Find(p.Game)
	switch {
	case entry.Name == "":
		return nil, fmt.Errorf("there is no game called %q", p.Game)
	case p.Level < game.MinLevel || p.Level > game.MaxLevel:
		return nil, fmt.Errorf("the level must be from %d to %d, not %d", game.MinLevel, game.MaxLevel, p.Level)
	}
	setup := entry.deal(p, seed.Dice(0, game.Chance, game.ForDeal))
	if _, err := setup.Start(); err != nil {
		return nil, err
	}
	if p.People < 1 || p.People > setup.Seats() {
		return nil, fmt.Errorf("%d people cannot play in %d seats", p.People, setup.Seats())
	}
	return setup, nil
}

// YourSeat is where the player who made the plan sits.
func (p Plan) YourSeat() game.Seat {
	if p.ComputerFirst {
		return 1
	}
	return 0
}

func (p Plan) dealMarbles(dice *game.Dice) game.Setup {
	switch {
	case p.Heaps != nil:
		return marbles.Setup{Heaps: p.Heaps, Last: p.Last}
	case p.Level == game.MaxLevel && p.People == 1:
		return marbles.DealWinnable(p.HeapCount, p.Last, p.YourSeat(), dice)
	}
	return marbles.Deal(p.HeapCount, p.Last, dice)
}

func (p Plan) dealCastle(*game.Dice) game.Setup {
	if p.Kit == nil {
		return castle.Kits()[0]
	}
	return *p.Kit
}

func (p Plan) dealBeach(*game.Dice) game.Setup {
	if p.Stage == 0 {
		return beach.Setup{Builders: p.Rivals + 1}
	}
	setup := Stages[p.Stage-1].Setup
	setup.Skill = p.Skill
	return setup
}

// Again returns the plan for another game like one already dealt. What the
// setup cannot tell, such as the opponent, is left as in [Usual].
func Again(setup game.Setup) Plan {
	plan := Usual(setup.Game())
	switch setup := setup.(type) {
	case marbles.Setup:
		plan.HeapCount, plan.Last = len(setup.Heaps), setup.Last
	case castle.Kit:
		plan.Kit = &setup
	case beach.Setup:
		plan.Rivals = setup.Builders - 1
	}
	return plan
}

// Next is the plan for a rematch. A chosen seed moves on by one, so that the
// game is new and a whole sitting can still be repeated.
func (p Plan) Next() Plan {
	if p.Seed != nil {
		p.Seed = new(*p.Seed + 1)
	}
	return p
}
