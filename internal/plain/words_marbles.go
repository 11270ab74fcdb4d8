package plain

import (
	"fmt"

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

func askTake(turn Turn) (game.Move, error) {
	state := turn.State.(marbles.State)
	var heap int
	err := turn.Ask("Which heap?", func(typed string) (err error) {
		heap, err = state.ReadHeap(typed)
		return err
	})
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
