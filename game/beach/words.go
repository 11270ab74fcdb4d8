package beach

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
)

// Describe words a move: "the pail".
func (State) Describe(move game.Move) string { return "the " + string(move) }

// Story reveals the last round, a line for each builder.
func (s State) Story(cast game.Cast) []string {
	var lines []string
	for seat, result := range s.Results() {
		line := cast.Subject(game.Seat(seat)) + " " + s.deed(game.Seat(seat), cast)
		if result.Crate {
			line += ", and found a crate"
		}
		lines = append(lines, line+".")
	}
	return lines
}

func (s State) deed(seat game.Seat, cast game.Cast) string {
	result := s.last[seat]
	gained := text.Feet(result.Gained)
	switch {
	case result.Action == Fetch:
		return "fetched water"
	case result.Action == Turret:
		return "made a turret at " + text.Feet(s.builders[seat].Safe)
	case result.Action == Mould:
		return "added " + gained + " and a turret with the golden mould"
	case result.Action == Hose:
		return "added " + gained + " and filled up with the hose"
	case result.Stopped:
		return fmt.Sprintf("hit %s moat and gained only %s", cast.Owner(result.Target), gained)
	case result.Action == Knock && result.Fell == 0:
		return fmt.Sprintf("hit %s new turret and gained only %s", cast.Owner(result.Target), gained)
	case result.Action == Knock:
		return fmt.Sprintf("knocked %s off %s castle and gained %d", text.Feet(result.Fell), cast.Owner(result.Target), result.Gained)
	case result.Halved:
		return fmt.Sprintf("added only %s with the %s, short of water", gained, result.Action)
	}
	return fmt.Sprintf("added %s with the %s", gained, result.Action)
}

// Why says whether a finished castle or the tide ended the game.
func (s State) Why(game.Cast) string {
	winners := s.Winners()
	if !winners.Over() {
		return ""
	}
	best := s.builders[winners[0]]
	castle := text.Feet(best.Height)
	if !s.setup.NoTurrets {
		castle += " and " + text.Count(best.Turrets, "turret")
	}
	if !s.anyFinished() {
		return "The tide came in, and the best castle had " + castle + "."
	}
	return "The tallest finished castle has " + castle + "."
}

// Finished reports whether the seat's castle has the feet and the turrets to win.
func (s State) Finished(seat game.Seat) bool { return s.finished(&s.builders[seat]) }

// Notices are what a builder should know before picking and could easily
// miss: a new crate, missing turrets, and who can knock them.
func (s State) Notices(seat game.Seat, cast game.Cast) (lines []string) {
	if crate := s.crate(seat); s.last[seat].Crate && crate != nil {
		lines = append(lines, fmt.Sprintf("A crate! Use the %s or the %s, once.", crate[0], crate[1]))
	}
	if me := &s.builders[seat]; me.Height >= Goal && !s.finished(me) {
		lines = append(lines, "Tall enough, but no win without "+text.Count(maxTurrets-me.Turrets, "more turret")+".")
	}
	var threats []string
	for rival := range game.Seat(s.seats) {
		if rival != seat && s.knockObstacle(rival) == none && s.target(rival) == seat {
			threats = append(threats, cast.Subject(rival))
		}
	}
	if threats != nil && !s.over() {
		lines = append(lines, text.List(threats, "or")+" can knock you.")
	}
	return lines
}
