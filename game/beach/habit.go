package beach

import (
	"slices"

	"github.com/recess/recess/game"
)

// habit is what one level always does, so that a player can learn it and use it.
type habit struct {
	about string
	// shows reports whether the habit can show on a beach.
	shows func(*rules) bool
	// insists returns the action that the habit calls for, if it does.
	insists func(State, game.Seat) (Action, bool)
}

func hasKnocks(r *rules) bool  { return r.terms[0].knocks > 0 }
func hasTurrets(r *rules) bool { return r.turrets > 0 }

// Level 5 has no habit.
var habits = map[game.Level]habit{
	1: {"fetches whenever under 2 water", func(*rules) bool { return true }, func(s State, seat game.Seat) (Action, bool) {
		return Fetch, s.builders[seat].Water < 2
	}},
	2: {"knocks at every chance", hasKnocks, func(s State, seat game.Seat) (Action, bool) {
		return Knock, s.knockObstacle(seat) == none
	}},
	3: {"fetches if open to a knock and under 3 water", hasKnocks, func(s State, seat game.Seat) (Action, bool) {
		return Fetch, s.builders[seat].Water < 3 && len(s.threats(seat)) > 0
	}},
	4: {"makes a turret at every chance", hasTurrets, func(s State, seat game.Seat) (Action, bool) {
		return Turret, s.turretObstacle(seat, Turret) == none
	}},
}

// habitOf reports false under the first rules, whose computers had none.
func (s State) habitOf(level game.Level) (habit, bool) {
	h, has := habits[level]
	return h, has && s.rules.mixing && h.shows(s.rules)
}

// Habit says what a computer of some level always does on this beach, such as "knocks at every chance", or nothing.
func (s State) Habit(level game.Level) string {
	if h, has := s.habitOf(level); has {
		return h.about
	}
	return ""
}

// Choose follows the level's habit first. Otherwise it plays by rule of thumb on none, a
// third, two thirds and all of its turns at levels 1 to 4, and aimlessly on the rest. Level 5 searches.
func (s State) Choose(seat game.Seat, level game.Level, dice *game.Dice) game.Move {
	return s.moveOf(seat, s.choose(seat, level, dice))
}

func (s State) choose(seat game.Seat, level game.Level, dice *game.Dice) choice {
	if h, has := s.habitOf(level); has {
		if action, insists := h.insists(s, seat); insists {
			return s.usualChoice(seat, action)
		}
	}
	switch {
	case level >= game.MaxLevel:
		return s.searchBest(seat, dice)
	case dice.RandomBetween(1, 3) < int(level):
		return s.sensible(seat, randomNoise(dice))
	}
	return s.aimless(seat, dice)
}

// aimless is any action but a needless fetch. At the goal it gets on with its turrets.
func (s State) aimless(seat game.Seat, dice *game.Dice) choice {
	me := &s.builders[seat]
	if me.Height >= Goal {
		return s.sensible(seat, 0)
	}
	// Rivals with habits fetch only for a reason, so that their moats can be foreseen.
	enough := Tank
	if s.rules.mixing {
		enough = 2
	}
	needless := func(action Action) bool { return action == Fetch && me.Water >= enough }
	actions := slices.DeleteFunc(slices.Collect(s.legal(seat)), needless)
	return s.usualChoice(seat, actions[dice.RandomBetween(0, len(actions)-1)])
}
