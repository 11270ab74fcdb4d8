package beach

import (
	"fmt"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/testkit/longrun"
)

// foresee is the action that a player who has learnt a level's habit expects, from what is on the screen.
func foresee(s State, rival game.Seat, level game.Level) (Action, bool) {
	water := s.Builders()[rival].Water
	open := func(seat game.Seat, action Action) bool { return len(s.Ways(seat, action, anybody)) > 0 }
	switch level {
	case 1:
		return Fetch, water < 2
	case 2:
		return Knock, open(rival, Knock)
	case 3:
		return Fetch, water < 3 && open(1-rival, Knock)
	}
	return Turret, open(rival, Turret)
}

func TestRivalsAlwaysKeepToTheirHabits(t *testing.T) {
	for level := game.MinLevel; level < game.MaxLevel; level++ {
		foreseen := 0
		for seed := range game.Seed(50) {
			line, err := Usual(2).SelfPlay([]game.Level{3, level}, seed)
			if err != nil {
				t.Fatal(err)
			}
			for _, turn := range line.Turns {
				action, sure := foresee(turn.Before.(State), 1, level)
				if got := turn.After.(State).last[1].Action; sure && got != action {
					t.Fatalf("level %d, seed %d: a %s in place of the habit's %s", level, seed, got, action)
				} else if sure {
					foreseen++
				}
			}
		}
		if foreseen < 25 {
			t.Errorf("level %d's habit showed only %d times in 50 games", level, foreseen)
		}
	}
}

func TestAHabitIsToldOnlyWhereItShows(t *testing.T) {
	noKnocks := Usual(2)
	noKnocks.NoKnocks = true
	for _, c := range []struct {
		setup Setup
		level game.Level
		want  string
	}{{Usual(2), 2, "knocks at every chance"}, {noKnocks, 2, ""}, {Usual(2), 5, ""}, {Setup{Builders: 2}, 2, ""}} {
		if got := (State{board: c.setup.board()}).Habit(c.level); got != c.want {
			t.Errorf("%+v: %q", c, got)
		}
	}
}

// eager knocks whenever it can, and otherwise goes by the rule of thumb.
func eager(s State, _ *game.Dice) choice {
	if s.knockObstacle(0) == none {
		return s.usualChoice(0, Knock)
	}
	return s.sensible(0, 0)
}

// answerHabit is [eager], but it keeps its knocks away from a moat or a turret
// that it foresees, and meets a knock that it foresees with a moat.
func answerHabit(s State, level game.Level) choice {
	action, sure := foresee(s, 1, level)
	switch {
	case sure && action != Knock:
		s.builders[0].Knocks = 0
	case sure && s.builders[0].atRisk() >= 12 && s.turretObstacle(0, Turret) != none:
		return choice{action: Fetch}
	}
	return eager(s, nil)
}

func TestKnowingAHabitWinsGames(t *testing.T) {
	longrun.Only(t)
	const games = 3000
	for level := game.MinLevel; level < game.MaxLevel; level++ {
		t.Run(fmt.Sprint("level ", level), func(t *testing.T) {
			t.Parallel()
			rival := func(s State, dice *game.Dice) choice { return s.choose(1, level, dice) }
			blind := duel(t, games, eager, rival)
			knowing := duel(t, games, func(s State, _ *game.Dice) choice { return answerHabit(s, level) }, rival)
			t.Logf("an eager knocker scores %.1f%%, and %.1f%% when it knows the habit", 100*blind, 100*knowing)
			if knowing < blind+0.01 {
				t.Error("want a gain of a point")
			}
		})
	}
}

func TestAHabitIsNotToldOnceItCannotShow(t *testing.T) {
	s := positionIn(Usual(2), Wet, Builder{}, Builder{})
	if habit := s.HabitOf(1, 2); habit != "knocks at every chance" {
		t.Fatalf("with knocks in hand the habit is %q", habit)
	}
	s.builders[1].Knocks = 0
	if habit := s.HabitOf(1, 2); habit != "" {
		t.Errorf("with the knocks spent the habit is %q", habit)
	}
}
