package learn

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
)

// Kind is a kind of task that a lesson can set.
type Kind string

// The kinds.
const (
	Play    Kind = "play"
	Mark    Kind = "mark"
	Value   Kind = "value"
	Pick    Kind = "pick"
	Roll    Kind = "roll"
	Average Kind = "average"
	Spread  Kind = "spread"
)

// drawn is a task that has been made for a step.
type drawn struct {
	task
	// question is the same for two tasks that ask the same, and solution for two that are answered alike.
	question, solution string
}

// makers make a step's task for a round, counted from 0. They trust the step, as a test has checked it.
var makers = map[Kind]func(s Step, round int, dice *game.Dice) drawn{
	Play:    drawPlay,
	Mark:    drawMark,
	Value:   drawValue,
	Pick:    drawPick,
	Roll:    drawRoll,
	Average: func(_ Step, _ int, dice *game.Dice) drawn { return asked(newAveraging(dice)) },
	Spread:  func(_ Step, _ int, dice *game.Dice) drawn { return asked(newSpreading(dice)) },
}

func asked(q *asking) drawn { return drawn{q, fmt.Sprint(q.Prompt, q.Choices), fmt.Sprint(q.right)} }

func (s Step) ending() marbles.Ending { return cmp.Or(s.Last, marbles.LastLoses) }

// worthPlaying reports whether the mover can win from a setup, but could also go wrong at once.
func worthPlaying(setup marbles.Setup) (marbles.Solution, bool) {
	state, err := setup.Start()
	if err != nil {
		return marbles.Solution{}, false
	}
	solution, _ := marbles.Solve(setup.Heaps, setup.Last)
	return solution, solution.Wins && len(solution.Moves) < len(state.Moves(0))
}

func (s Step) drawHeaps(dice *game.Dice) (marbles.Setup, bool) {
	const tries = 20_000
	for range tries {
		setup := marbles.Setup{Last: s.ending()}
		for _, between := range s.Heaps {
			setup.Heaps = append(setup.Heaps, dice.RandomBetween(between[0], between[1]))
		}
		solution, ok := worthPlaying(setup)
		if ok && (len(s.Needs) == 0 || heapNeeds[oneOf(s.Needs, dice)](solution)) {
			return setup, true
		}
	}
	return marbles.Setup{}, false
}

func drawPlay(s Step, round int, dice *game.Dice) drawn {
	var setup marbles.Setup
	found := s.Positions != nil
	if found {
		setup = marbles.Setup{Heaps: s.Positions[round], Last: s.ending()}
	}
	for !found {
		setup, found = s.drawHeaps(dice)
	}
	d := newDuel(setup, 0, dice)
	d.stubborn = s.Stubborn
	d.ShowValues = s.Values
	d.byValues = s.Values || s.Chart == Values || s.Stubborn && len(setup.Heaps) > 1
	d.Chart = newChart(s.Chart, s.ChartTo, s.ChartTo)
	d.show()
	return drawn{d, fmt.Sprint(setup.Heaps), string(game.Rate(d.State, 0).Best().Move)}
}

func (s Step) heapToAsk(round int, dice *game.Dice) int {
	if s.To > 0 {
		return s.From + round
	}
	return dice.RandomBetween(s.Heaps[0][0], s.Heaps[0][1])
}

func drawMark(s Step, round int, dice *game.Dice) drawn {
	heap := s.heapToAsk(round, dice)
	m := newMarking(heap, max(s.To, s.ChartTo, heap), slices.Contains(s.Prove, heap), dice)
	return drawn{m, fmt.Sprint(heap), fmt.Sprint(IsCold(heap))}
}

func drawValue(s Step, round int, dice *game.Dice) drawn {
	heap := s.heapToAsk(round, dice)
	return drawn{newValuing(heap, s.To), fmt.Sprint(heap), fmt.Sprint(marbles.Value(heap))}
}

// drawPick draws the best tool before the position, so that no one tool is usually the answer.
func drawPick(s Step, _ int, dice *game.Dice) drawn {
	c := courses()[s.Kit]()
	need := spotNeeds[oneOf(s.Needs, dice)]
	at := oneOf(oneOf(c.where(func(at spot) bool { return need(c.kit, at) }), dice), dice)
	return drawn{newPicking(c.state(at), dice), fmt.Sprint(at), fmt.Sprint(at.best)}
}

func (s Step) tool() (castle.Tool, bool) {
	for _, kit := range castle.Kits() {
		if i := slices.IndexFunc(kit.Tools, func(t castle.Tool) bool { return t.Name == s.Tool }); i >= 0 && kit.Name == s.Kit {
			return kit.Tools[i], true
		}
	}
	return castle.Tool{}, false
}

func drawRoll(s Step, _ int, dice *game.Dice) drawn {
	tool, _ := s.tool()
	return drawn{task: newRolling(tool, s.Times, dice)}
}
