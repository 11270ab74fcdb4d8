package learn

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/text"
)

// highestValue is the largest value on offer, which is that of any heap up to [largestValued].
const (
	highestValue  = 5
	largestValued = 60
)

// oneHeap is the view of a heap that is only asked about.
func oneHeap(heap int) View {
	setup := usualEnding(heap)
	state, _ := setup.Start()
	return View{Setup: setup, State: state}
}

// leftBy lists the heaps that one move can leave, the largest first.
func leftBy(heap int) []int {
	var left []int
	for side := 1; side*side <= heap; side++ {
		left = append(left, heap-side*side)
	}
	return left
}

// marking asks whether a heap is hot or cold. A wrong mark is then played, and so is a right one that has to be proved.
type marking struct {
	asked View
	heap  int
	prove bool
	dice  *game.Dice
	// proof is nil until the heap has been marked.
	proof *duel
}

const hotChoice, coldChoice = 0, 1

func askingMark(heap int) View {
	view := oneHeap(heap)
	view.Prompt = fmt.Sprintf("It is your move at %d. Is that hot or cold?", heap)
	view.Choices = []string{hotChoice: "hot: I can win", coldChoice: "cold: I must lose"}
	return view
}

func newMarking(heap, lastOfChart int, prove bool, dice *game.Dice) *marking {
	m := &marking{asked: askingMark(heap), heap: heap, prove: prove, dice: dice}
	m.asked.Chart = newChart(HotAndCold, heap-1, lastOfChart).asking(heap)
	return m
}

func (m *marking) view() *View {
	if m.proof != nil {
		return &m.proof.View
	}
	return &m.asked
}

func (m *marking) answer(a Answer) error {
	if m.proof != nil {
		return m.proof.answer(a)
	}
	saidCold := a.Choice == coldChoice
	right := saidCold == IsCold(m.heap)
	if right && !m.prove {
		m.asked.Chart = newChart(HotAndCold, m.heap, len(m.asked.Chart.Cells))
		m.asked.settle(true, "Yes. "+whyMarked(m.heap))
		return nil
	}
	seat, opening := game.Seat(0), "Hot? Then prove it: you go first."
	if saidCold {
		seat, opening = 1, "Cold? Then prove it: "+Teacher+" goes first."
	}
	m.proof = newDuel(usualEnding(m.heap), seat, m.dice)
	m.proof.Chart = m.asked.Chart
	m.proof.Feedback = strings.TrimSpace(opening + " " + m.proof.Feedback)
	if !right {
		m.proof.Outcome = Doomed
		m.proof.lesson = whyMarked(m.heap)
	}
	return nil
}

func whyMarked(heap int) string {
	if heap == 1 {
		return "1 is cold: you have to take the last marble."
	}
	for _, left := range leftBy(heap) {
		if IsCold(left) {
			return fmt.Sprintf("%d is hot: take %d, and leave cold %d.", heap, heap-left, left)
		}
	}
	return fmt.Sprintf("%d is cold: it can only leave %s, which is hot.", heap, text.List(text.Numbers(leftBy(heap)), "or"))
}

// valuing asks for a heap's value, with those of the smaller heaps in view.
type valuing struct {
	View
	heap int
}

func newValuing(heap, lastOfChart int) *valuing {
	v := &valuing{View: oneHeap(heap), heap: heap}
	v.Prompt = fmt.Sprintf("What is the value of %d?", heap)
	for value := range highestValue + 1 {
		v.Choices = append(v.Choices, strconv.Itoa(value))
	}
	v.Chart = newChart(Values, heap-1, max(lastOfChart, heap)).asking(heap)
	return v
}

func (v *valuing) answer(a Answer) error {
	value := marbles.Value(v.heap)
	var reached []int
	for _, left := range leftBy(v.heap) {
		reached = append(reached, marbles.Value(left))
		if marbles.Value(left) == a.Choice {
			v.settle(false, fmt.Sprintf("Take %d, and you leave %d, whose value is %d. A heap's value is one that it cannot reach.", v.heap-left, left, a.Choice))
			return nil
		}
	}
	reach := fmt.Sprintf("%d can leave %s, with %s", v.heap, text.List(text.Numbers(leftBy(v.heap)), "or"), valuesWords(reached))
	if a.Choice != value {
		v.settle(false, reach+". There is a smaller value than "+strconv.Itoa(a.Choice)+" that it cannot reach.")
		return nil
	}
	v.Chart = newChart(Values, v.heap, len(v.Chart.Cells)-1)
	v.Chart.Focus = v.heap
	v.settle(true, fmt.Sprintf("Yes. %s. The smallest missing is %d.", reach, value))
	return nil
}

func valuesWords(values []int) string {
	if len(values) == 1 {
		return "value " + strconv.Itoa(values[0])
	}
	return "values " + text.List(text.Numbers(values), "and")
}
