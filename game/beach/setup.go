package beach

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/recess/recess/game"
)

// Name is the game's name in commands and records.
const Name game.Name = "beach"

// The numbers that a view needs to draw the game.
const (
	MaxBuilders = 4
	Goal        = 100
	// TideRound is the last round, unless the setup has an earlier one.
	TideRound = 20
	// Tank is the water that a tank holds, unless a prize says otherwise.
	Tank     = 5
	MaxSkill = 10
)

// The limits on a setup, besides those above.
const (
	earliestTide   = 6
	mostToolFeet   = 60
	mostRivalSkill = 20
	largestTool    = 3
	mostSkillStep  = 10
)

// Setup is who builds and which of the rules are in play. With only Builders it
// has Beach's first rules, which old records rely on. [Usual] has today's.
type Setup struct {
	Builders int `json:"builders"`
	// Skill is the first seat's career level, 1 to [MaxSkill]. Zero counts as 1.
	Skill int `json:"skill,omitempty"`
	// The career's first beaches leave some ideas out.
	NoTurrets bool `json:"no_turrets,omitempty"`
	NoFinds   bool `json:"no_finds,omitempty"`
	NoKnocks  bool `json:"no_knocks,omitempty"`

	// Mixing lets a builder choose how much water to mix.
	Mixing bool `json:"mixing,omitempty"`
	// ToolKnocks means that a knock is made with a tool, for that tool's range and water.
	ToolKnocks bool `json:"tool_knocks,omitempty"`
	// Tide is the last round. Zero counts as [TideRound].
	Tide int `json:"tide,omitempty"`
	// Tools, if set, replace the first rules' ranges and sizes.
	Tools Tools `json:"tools,omitzero"`
	// SkillStep is what each level of skill adds to building, in per cent. Zero counts as 2.
	SkillStep int `json:"skill_step,omitempty"`

	// RivalSkill is the skill of every seat but the first.
	RivalSkill int `json:"rival_skill,omitempty"`
	// Twist changes a rule for everybody, and Prizes change some for the first seat.
	Twist  Twist  `json:"twist,omitempty"`
	Prizes Prizes `json:"prizes,omitempty"`
	// Sets gives the first seat a bonus for holding [SetSize] prizes of one kind.
	Sets bool `json:"sets,omitempty"`
	// Carving lets a builder who is tall enough make all missing turrets at once, for feet instead of water.
	Carving bool `json:"carving,omitempty"`
}

// Tool is the feet that a tool can roll, and the water that it needs for each step of the sand's thirst.
type Tool struct {
	Min  int `json:"min"`
	Max  int `json:"max"`
	Size int `json:"size"`
}

// Tools are the three that everybody has.
type Tools struct {
	Pail   Tool `json:"pail"`
	Bucket Tool `json:"bucket"`
	Shovel Tool `json:"shovel"`
}

func (t Tools) list() [3]Tool { return [...]Tool{t.Pail, t.Bucket, t.Shovel} }

// Usual returns the setup of a new game for so many builders.
func Usual(builders int) Setup {
	// The more builders there are, the sooner one of them finishes.
	tide := 14 - builders
	return Setup{
		Builders:   builders,
		Mixing:     true,
		ToolKnocks: true,
		Tide:       tide,
		Tools:      Tools{Pail: Tool{8, 11, 0}, Bucket: Tool{11, 25, 2}, Shovel: Tool{8, 30, 3}},
		SkillStep:  5,
	}
}

// Game returns [Name].
func (Setup) Game() game.Name { return Name }

// Seats is the number of builders.
func (s Setup) Seats() int { return s.Builders }

// LastRound is the round after which the tide comes in, with any twist.
func (s Setup) LastRound() int { return s.rules().tide }

// SkillBonus is what a level of skill adds to building, in per cent.
func (s Setup) SkillBonus(skill int) int { return cmp.Or(s.SkillStep, 2) * (max(skill, 1) - 1) }

// SkilledTools are the first seat's tools with its skill, but without turrets or prizes.
func (s Setup) SkilledTools() Tools {
	t := s.terms(s.Skill)
	tool := func(action Action) Tool {
		return Tool{Min: t.boosted(t.feet[action].low, 0), Max: t.boosted(t.feet[action].high, 0), Size: t.sizes[action]}
	}
	return Tools{Pail: tool(Pail), Bucket: tool(Bucket), Shovel: tool(Shovel)}
}

// Start returns the opening [State], which waits for the first two rounds' sand.
func (s Setup) Start() (game.State, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	b := s.board()
	return State{board: b, owed: []game.Roll{b.sandRoll(0), b.sandRoll(1)}}, nil
}

func (s Setup) board() board {
	b := board{rules: s.rules(), seats: s.Builders, packing: unpacked}
	for seat := range s.Builders {
		t := &b.rules.terms[seat]
		b.builders[seat] = Builder{Height: t.startingFeet, Water: t.startingWater, Knocks: t.knocks, Skill: t.skill}
	}
	return b
}

func (s Setup) check() error {
	switch {
	case s.Builders < 2 || s.Builders > MaxBuilders:
		return fmt.Errorf("a beach has 2 to %d builders, not %d", MaxBuilders, s.Builders)
	case s.Skill < 0 || s.Skill > MaxSkill:
		return fmt.Errorf("skill runs from 1 to %d, not %d", MaxSkill, s.Skill)
	case s.RivalSkill < 0 || s.RivalSkill > mostRivalSkill:
		return fmt.Errorf("the rivals' skill runs from 1 to %d, not %d", mostRivalSkill, s.RivalSkill)
	case s.SkillStep < 0 || s.SkillStep > mostSkillStep:
		return fmt.Errorf("a level of skill adds 1 to %d per cent, not %d", mostSkillStep, s.SkillStep)
	case s.Tide != 0 && (s.Tide < earliestTide || s.Tide > TideRound):
		return fmt.Errorf("the tide comes after round %d to %d, not %d", earliestTide, TideRound, s.Tide)
	case s.Prizes.Count() > Slots:
		return fmt.Errorf("a builder holds at most %d prizes, not %d", Slots, s.Prizes.Count())
	case (s.Twist != "" || s.Prizes != 0) && (!s.Mixing || !s.ToolKnocks || s.NoTurrets || s.NoFinds || s.NoKnocks):
		return errors.New("a twist or a prize needs mixing, tool knocks, turrets and finds")
	}
	return cmp.Or(s.Twist.check(), s.Tools.check())
}

func (t Tools) check() error {
	if t == (Tools{}) {
		return nil
	}
	for _, tool := range t.list() {
		if tool.Min < 1 || tool.Min > tool.Max || tool.Max > mostToolFeet {
			return fmt.Errorf("a tool's range must lie within 1 to %d feet, not %d to %d", mostToolFeet, tool.Min, tool.Max)
		}
	}
	if t.Pail.Size != 0 || t.Bucket.Size < 0 || t.Bucket.Size > t.Shovel.Size || t.Shovel.Size > largestTool {
		return fmt.Errorf("the tools' sizes must run from 0 for the pail up to at most %d for the shovel", largestTool)
	}
	return nil
}
