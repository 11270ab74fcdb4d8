package marbles

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
)

// The ways a move can be illegal, in the order they are tested.
const (
	ErrNoHeap    game.Fault = "no such heap"
	ErrEmptyHeap game.Fault = "empty heap"
	ErrTooFew    game.Fault = "too few"
	ErrTooMany   game.Fault = "too many"
	ErrNotSquare game.Fault = "not a square"
)

// Take is a move: Count marbles from Heap, which is counted from 1.
type Take struct {
	Heap  int `json:"heap"`
	Count int `json:"take"`
}

// Move writes the take in the game's notation.
func (t Take) Move() game.Move {
	return game.Move(strconv.Itoa(t.Heap) + ":" + strconv.Itoa(t.Count))
}

// String words the take: "9 from heap 2".
func (t Take) String() string {
	return strconv.Itoa(t.Count) + " from heap " + strconv.Itoa(t.Heap)
}

// ParseMove reads the game's notation. It does not ask whether the move is legal.
func ParseMove(move game.Move) (Take, error) {
	heap, count, _ := strings.Cut(string(move), ":")
	var take Take
	take.Heap, _ = text.Whole(heap)
	take.Count, _ = text.Whole(count)
	if take.Move() != move {
		return Take{}, game.ErrNotation.Because("%q is not a move: write heap:count, such as 2:9.", text.Excerpt(string(move)))
	}
	return take, nil
}

// ReadHeap reads a heap's number as a person types it.
func (s State) ReadHeap(typed string) (int, error) {
	heap, ok := text.Whole(typed)
	if !ok {
		return 0, game.ErrNotation.Because("A whole number is needed. Choose a heap from 1 to %d.", len(s.heaps))
	}
	return heap, s.checkHeap(heap, text.Excerpt(strings.TrimSpace(typed)))
}

// ReadTake reads how many marbles to take from a heap, as a person types it.
func (s State) ReadTake(heap int, typed string) (Take, error) {
	if err := s.checkHeap(heap, strconv.Itoa(heap)); err != nil {
		return Take{}, err
	}
	count, ok := text.Whole(typed)
	if !ok {
		return Take{}, game.ErrNotation.Because("A whole number is needed. %s", s.allowed(heap))
	}
	take := Take{Heap: heap, Count: count}
	return take, s.check(take)
}

func (s State) checkHeap(heap int, written string) error {
	switch {
	case heap < 1 || heap > len(s.heaps):
		return ErrNoHeap.Because("There is no heap %s.", written)
	case s.heaps[heap-1] == 0:
		return ErrEmptyHeap.Because("Heap %d is empty.", heap)
	}
	return nil
}

func (s State) check(take Take) error {
	if err := s.checkHeap(take.Heap, strconv.Itoa(take.Heap)); err != nil {
		return err
	}
	switch {
	case take.Count < 1:
		return ErrTooFew.Because("Too few! %s", s.allowed(take.Heap))
	case take.Count > s.heaps[take.Heap-1]:
		return ErrTooMany.Because("Too many! %s", s.allowed(take.Heap))
	case root(take.Count)*root(take.Count) != take.Count:
		return ErrNotSquare.Because("Not a square! %s", s.allowed(take.Heap))
	}
	return nil
}

func (s State) allowed(heap int) string {
	side := root(s.heaps[heap-1])
	if side == 1 {
		return "You can only take 1."
	}
	return "Choose a square number from 1 to " + strconv.Itoa(side*side) + "."
}

// from returns the heaps that the take leaves.
func (t Take) from(heaps []int) []int {
	left := slices.Clone(heaps)
	left[t.Heap-1] -= t.Count
	return left
}

func takes(heaps []int) iter.Seq[Take] {
	return func(yield func(Take) bool) {
		for i, heap := range heaps {
			for side := 1; side*side <= heap; side++ {
				if !yield(Take{Heap: i + 1, Count: side * side}) {
					return
				}
			}
		}
	}
}

// root is the side of the largest square that n marbles can make.
func root(n int) int { return int(math.Sqrt(float64(n))) }
