package marbles

import (
	"errors"
	"fmt"
	"slices"

	"github.com/recess/recess/game"
)

// Name is the game's name in commands and records.
const Name game.Name = "marbles"

// The limits of a game.
const (
	MaxHeaps   = 5
	MaxMarbles = 999
)

const fewestDealt, mostDealt = 10, 100

// Ending says what taking the last marble does.
type Ending string

// The two endings. The usual one is LastLoses.
const (
	LastLoses Ending = "loses"
	LastWins  Ending = "wins"
)

func (e Ending) check() error {
	if e != LastLoses && e != LastWins {
		return fmt.Errorf("the last marble either loses or wins, not %q", e)
	}
	return nil
}

// Setup is the heaps at the start and the ending.
type Setup struct {
	Heaps []int  `json:"heaps"`
	Last  Ending `json:"last"`
}

// Deal fills that many heaps with 10 to 100 marbles each.
func Deal(heaps int, last Ending, dice *game.Dice) Setup {
	setup := Setup{Heaps: make([]int, heaps), Last: last}
	for i := range setup.Heaps {
		setup.Heaps[i] = dice.RandomBetween(fewestDealt, mostDealt)
	}
	return setup
}

// DealWinnable deals again until the seat can force a win.
func DealWinnable(heaps int, last Ending, seat game.Seat, dice *game.Dice) Setup {
	for {
		setup := Deal(heaps, last, dice)
		if heaps == 0 || moverWins(setup.Heaps, last) == (seat == 0) {
			return setup
		}
	}
}

// Game returns [Name].
func (Setup) Game() game.Name { return Name }

// Seats is always two.
func (Setup) Seats() int { return 2 }

// Start returns the opening [State].
func (s Setup) Start() (game.State, error) {
	if len(s.Heaps) < 1 || len(s.Heaps) > MaxHeaps {
		return nil, fmt.Errorf("a game has 1 to %d heaps, not %d", MaxHeaps, len(s.Heaps))
	}
	if err := s.check(MaxMarbles); err != nil {
		return nil, err
	}
	return State{heaps: slices.Clone(s.Heaps), last: s.Last}, nil
}

func (s Setup) check(most int) error {
	for i, heap := range s.Heaps {
		if heap < 0 || heap > most {
			return fmt.Errorf("heap %d must hold 0 to %d marbles", i+1, most)
		}
	}
	if total(s.Heaps) == 0 {
		return errors.New("every heap is empty; put a marble in at least one")
	}
	return s.Last.check()
}
