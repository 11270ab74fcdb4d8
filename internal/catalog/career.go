package catalog

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/text"
)

// Stage is one beach of the career.
type Stage struct {
	Title string
	// Idea is what is new here.
	Idea   string
	Lesson string
	Level  game.Level
	Setup  beach.Setup
}

// Stages are the career's beaches, in order.
var Stages = []Stage{
	{
		"Puddle Cove", "water", "Race to 100 feet. On damp or dry sand, big tools need water from your tank.",
		1, beach.Setup{Builders: 2, NoTurrets: true, NoFinds: true, NoKnocks: true},
	},
	{
		"Turret Point", "turrets", "Now you need three turrets too. Make them from 25, 50 and 75 feet, for 2 water each.",
		2, beach.Setup{Builders: 2, NoFinds: true, NoKnocks: true},
	},
	{
		"Driftwood Bay", "finds", "Crates wash up at 30 and 60 feet. Use one tool from each, once.",
		2, beach.Setup{Builders: 2, NoKnocks: true},
	},
	{
		"Shovel Sands", "knocks", "Behind? Knock the leader down and keep the sand. Turrets and fetching protect you.",
		3, beach.Setup{Builders: 2},
	},
	{
		"Gull Harbour", "two rivals", "Two sharp rivals, and both will swing at whoever leads.",
		4, beach.Setup{Builders: 3},
	},
	{
		"Champions' Strand", "the final", "Three of the best builders on the coast. Bring all your skill.",
		5, beach.Setup{Builders: 4},
	},
}

// castlesFor is how many finished castles each skill level takes.
var castlesFor = [beach.MaxSkill]int{0, 1, 3, 5, 8, 11, 15, 19, 24, 30}

// Career is how far a player has come.
type Career struct {
	Castles int
	// Beaten is the last stage won.
	Beaten int
}

// Skill returns the level, and the castles finished and needed toward the next.
// At the top level none are needed.
func (c Career) Skill() (level, done, needed int) {
	for level = 1; level < beach.MaxSkill; level++ {
		if c.Castles < castlesFor[level] {
			return level, c.Castles - castlesFor[level-1], castlesFor[level] - castlesFor[level-1]
		}
	}
	return level, 0, 0
}

// Furthest is the last stage that is open.
func (c Career) Furthest() int { return min(c.Beaten+1, len(Stages)) }

// Plan is the plan for playing a stage with this career's skill.
func (c Career) Plan(stage int) Plan {
	plan := Usual(beach.Name)
	plan.Stage, plan.Level = stage, Stages[stage-1].Level
	plan.Skill, _, _ = c.Skill()
	return plan
}

// Earned is what a finished game at a stage adds to the first seat's career.
func Earned(stage int, end game.State) Career {
	var earned Career
	state, ok := end.(beach.State)
	if !ok || stage == 0 {
		return earned
	}
	if state.Finished(0) {
		earned.Castles = 1
	}
	if state.Winners().Score(0) == 1 {
		earned.Beaten = stage
	}
	return earned
}

// Outlook says how far off the next skill level is.
func (c Career) Outlook() string {
	level, done, needed := c.Skill()
	if needed == 0 {
		return "the highest there is"
	}
	return fmt.Sprintf("%s to skill %d", text.Count(needed-done, "more castle"), level+1)
}
