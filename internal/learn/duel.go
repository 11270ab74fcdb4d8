package learn

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/text"
)

// duel is Subtract a Square against the teacher, played to the last marble.
type duel struct {
	View
	line game.Timeline
	// seed decides the teacher's replies, so that a copy of the duel plays out alike.
	seed game.Seed
	// stubborn means that the teacher resists when lost, rather than getting it over with.
	stubborn bool
	// byValues explains a slip by the heaps' values, for a learner who has met them.
	byValues bool
	// lesson is what the learner should have done, for when they have lost.
	lesson string
}

// newDuel needs a sound setup. If the learner has the second seat, the teacher moves at once.
func newDuel(setup marbles.Setup, seat game.Seat, dice *game.Dice) *duel {
	line, _ := game.Record{Setup: setup}.Replay()
	d := &duel{View: View{Setup: setup, Seat: seat, Prompt: "Your move."}, line: line}
	d.seed = game.Seed(dice.RandomBetween(0, math.MaxInt32))
	if setup.Last == marbles.LastWins {
		d.Prompt = "Your move. Here the last marble wins."
	}
	if seat == 1 {
		d.Feedback = d.reply()
	}
	d.show()
	return d
}

func (d *duel) state() marbles.State { return d.line.Now.(marbles.State) }

func (d *duel) answer(a Answer) error {
	before := d.state()
	line, err := d.line.Play(game.Play{Seat: d.Seat, Move: a.Move}, 0)
	if err != nil {
		return err
	}
	d.line = line
	var said []string
	ratings := game.Rate(before, d.Seat)
	if score, _ := ratings.Of(a.Move); score == 0 && d.Outcome == Open {
		d.Outcome = Doomed
		d.lesson = "The way to win was " + describeWin(before, ratings.Best().Move)
		said = append(said, d.describeSlip(before, a.Move))
	}
	if !d.line.Now.Winners().Over() {
		said = append(said, d.reply())
	}
	d.Feedback = strings.TrimSpace(strings.Join(said, " "))
	d.show()
	return nil
}

// wonBlind reports whether always taking the first move on offer would win, or always the second, or the last.
func (d *duel) wonBlind() bool {
	return slices.ContainsFunc([]int{0, 1, math.MaxInt}, func(place int) bool {
		trial := *d
		for trial.Outcome == Open {
			moves := trial.State.Moves(trial.Seat)
			_ = trial.answer(Answer{Move: moves[min(place, len(moves)-1)]}) // the rules offered it
		}
		return trial.Outcome == Right
	})
}

func (d *duel) describeSlip(before marbles.State, move game.Move) string {
	switch {
	case d.line.Now.Winners().Over():
		return ""
	case d.byValues:
		return before.Explain(move)
	}
	return "That leaves " + heapWords(d.state()) + ", which is hot: the next to move can win."
}

func describeWin(state marbles.State, move game.Move) string {
	after, _ := state.Apply(game.Seat(state.Turn()%2), move)
	return fmt.Sprintf("to take %s, leaving %s.", state.Describe(move), heapWords(after.(marbles.State)))
}

// reply makes the teacher's move, and tells it.
func (d *duel) reply() string {
	d.line, _ = d.line.Play(game.Play{Seat: 1 - d.Seat, Move: d.teachersMove()}, 0) // the rules offered it
	return d.line.Now.Story(d.Cast())[0]
}

func (d *duel) teachersMove() game.Move {
	state, seat := d.state(), 1-d.Seat
	dice := d.seed.Dice(state.Turn(), seat, game.ForPick)
	ratings := game.Rate(state, seat)
	switch {
	case ratings.Best().Score > 0, d.stubborn && len(state.Heaps()) > 1:
		return state.Choose(seat, game.MaxLevel, dice)
	case d.stubborn:
		// On one heap level 5 always resists alike, which could be beaten by rote. A small take makes a long game too.
		return oneOf(ratings[:min(2, len(ratings))], dice).Move
	}
	return state.Choose(seat, game.MinLevel, dice)
}

// show brings the view up to date with the game.
func (d *duel) show() {
	state := d.state()
	d.State = state
	d.Turns = d.line.Turns
	d.Chart.Focus = slices.Max(state.Heaps())
	d.Position = heapLines(state)
	winners := state.Winners()
	switch {
	case !winners.Over() && d.Outcome == Doomed:
		d.Prompt = "Play on, and see if you can escape."
	case winners.Score(d.Seat) == 1:
		d.settle(true, state.Why(d.Cast())+" You win!")
	case winners.Over():
		d.settle(false, strings.TrimSpace(state.Why(d.Cast())+" "+Teacher+" wins. "+d.lesson))
	}
}

func heapLines(state marbles.State) []string {
	var lines []string
	for i, heap := range state.Heaps() {
		lines = append(lines, fmt.Sprintf("Heap %d: %d", i+1, heap))
	}
	return lines
}

func heapWords(state marbles.State) string { return text.List(text.Numbers(state.Heaps()), "and") }

func usualEnding(heaps ...int) marbles.Setup {
	return marbles.Setup{Heaps: heaps, Last: marbles.LastLoses}
}
