package tour

import (
	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
)

// Balance says whether the tour is fair.
type Balance struct {
	// Games is the tours behind each of the Cleared figures. Each prize's figures have half as many.
	Games   int     `json:"games"`
	Cleared Cleared `json:"cleared"`
	// Beaches is how many the strong player wins with no prizes, on average.
	Beaches float64        `json:"beaches"`
	Prizes  []PrizeBalance `json:"prizes"`
}

// Cleared is the part of their tours that different players clear.
type Cleared struct {
	// Strong drafts well, and Random and None are the same player drafting at random and taking no prizes.
	Strong float64 `json:"strong"`
	Random float64 `json:"random"`
	None   float64 `json:"none"`
	// Weak is level 2, drafting at random.
	Weak float64 `json:"weak"`
}

// PrizeBalance is how the strong player does with one prize as their first.
type PrizeBalance struct {
	Name Prize `json:"name"`
	// Cleared is when they keep it and draft well. Alone and Beaches are when they take no other.
	Cleared float64 `json:"cleared"`
	Alone   float64 `json:"alone"`
	Beaches float64 `json:"beaches"`
}

// Trial is one player's tours, and the figures of a [Balance] that they come to.
type Trial struct {
	Player Player
	Tours  int

	clearedFigure, beachesFigure *float64
	cleared, beaches             int
}

// Add counts one of the trial's tours.
func (t *Trial) Add(end Standing) {
	t.beaches += end.Won
	if end.Cleared() {
		t.cleared++
	}
	*t.clearedFigure = float64(t.cleared) / float64(t.Tours)
	if t.beachesFigure != nil {
		*t.beachesFigure = float64(t.beaches) / float64(t.Tours)
	}
}

// Trials returns an empty balance, and the trials that fill it in.
func Trials(games int, strong game.Level) (*Balance, []*Trial) {
	const weak = 2
	prizes := beach.AllPrizes().List()
	b := &Balance{Games: games, Prizes: make([]PrizeBalance, len(prizes))}
	trials := []*Trial{
		{Player: Player{Level: strong, Draft: Well}, Tours: games, clearedFigure: &b.Cleared.Strong},
		{Player: Player{Level: strong, Draft: AtRandom}, Tours: games, clearedFigure: &b.Cleared.Random},
		{Player: Player{Level: strong, Draft: NoPrizes}, Tours: games, clearedFigure: &b.Cleared.None, beachesFigure: &b.Beaches},
		{Player: Player{Level: weak, Draft: AtRandom}, Tours: games, clearedFigure: &b.Cleared.Weak},
	}
	half := (games + 1) / 2
	for i, prize := range prizes {
		figures := &b.Prizes[i]
		figures.Name = prize
		trials = append(trials,
			&Trial{Player: Player{strong, Well, prize}, Tours: half, clearedFigure: &figures.Cleared},
			&Trial{Player: Player{strong, NoPrizes, prize}, Tours: half, clearedFigure: &figures.Alone, beachesFigure: &figures.Beaches})
	}
	return b, trials
}
