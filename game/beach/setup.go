package beach

import (
	"fmt"

	"github.com/recess/recess/game"
)

// Name is the game's name in commands and records.
const Name game.Name = "beach"

// The numbers that a view needs to draw the game.
const (
	MaxBuilders = 4
	Goal        = 100
	// TideRound is the last round.
	TideRound = 20
	Tank      = 5
	MaxSkill  = 10
)

// Setup is who builds and which of the rules are in play.
type Setup struct {
	Builders int `json:"builders"`
	// Skill is the first seat's career level, 1 to [MaxSkill]. Zero counts as 1.
	Skill int `json:"skill,omitempty"`
	// The career's first beaches leave some ideas out.
	NoTurrets bool `json:"no_turrets,omitempty"`
	NoFinds   bool `json:"no_finds,omitempty"`
	NoKnocks  bool `json:"no_knocks,omitempty"`
}

// Game returns [Name].
func (Setup) Game() game.Name { return Name }

// Seats is the number of builders.
func (s Setup) Seats() int { return s.Builders }

// Start returns the opening [State], which waits for the first two rounds' sand.
func (s Setup) Start() (game.State, error) {
	switch {
	case s.Builders < 2 || s.Builders > MaxBuilders:
		return nil, fmt.Errorf("a beach has 2 to %d builders, not %d", MaxBuilders, s.Builders)
	case s.Skill < 0 || s.Skill > MaxSkill:
		return nil, fmt.Errorf("skill runs from 1 to %d, not %d", MaxSkill, s.Skill)
	}
	state := State{
		board: board{setup: s, seats: s.Builders, packing: unpacked},
		owed:  []game.Roll{sandRoll(0), sandRoll(1)},
	}
	for seat := range s.Builders {
		state.builders[seat] = Builder{Water: startingWater, Skill: 1}
		if !s.NoKnocks {
			state.builders[seat].Knocks = knocksEach
		}
	}
	state.builders[0].Skill = max(s.Skill, 1)
	return state, nil
}
