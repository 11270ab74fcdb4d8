package plain

import (
	"fmt"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/marbles"
)

func showHeaps(position game.State, _ game.Cast, fresh bool) []string {
	state := position.(marbles.State)
	var lines []string
	if fresh && state.Ending() == marbles.LastWins {
		lines = append(lines, "The last marble wins.")
	}
	for i, heap := range state.Heaps() {
		lines = append(lines, fmt.Sprintf("Heap %d: %d", i+1, heap))
	}
	return lines
}

func askHeap(turn Turn, state marbles.State) (heap int, err error) {
	if turn.Brief && len(state.Heaps()) == 1 {
		return state.ReadHeap("1")
	}
	err = turn.Ask("Which heap?", func(typed string) (err error) {
		heap, err = state.ReadHeap(typed)
		return err
	})
	return heap, err
}

func askTake(turn Turn) (game.Move, error) {
	state := turn.State.(marbles.State)
	heap, err := askHeap(turn, state)
	if err != nil {
		return "", err
	}
	var take marbles.Take
	err = turn.Ask("How many marbles?", func(typed string) (err error) {
		take, err = state.ReadTake(heap, typed)
		return err
	})
	return take.Move(), err
}

func showValues(position game.State) []string {
	var lines []string
	for i, heap := range position.(marbles.State).Heaps() {
		lines = append(lines, fmt.Sprintf("Heap %d has value %d.", i+1, marbles.Value(heap)))
	}
	return lines
}

// lookUpValues reads the player's own chart for them: each heap's value, and that of each heap that it can leave. It names no move as good.
func lookUpValues(position game.State) []string {
	var lines []string
	for i, heap := range position.(marbles.State).Heaps() {
		var reached []string
		for side := 1; side*side <= heap; side++ {
			reached = append(reached, fmt.Sprintf("%d gives %d", side*side, marbles.Value(heap-side*side)))
		}
		line := fmt.Sprintf("Heap %d has value %d.", i+1, marbles.Value(heap))
		if reached != nil {
			line += " Taking " + strings.Join(reached, ", ") + "."
		}
		lines = append(lines, line)
	}
	return lines
}
