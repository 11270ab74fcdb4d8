package visit

import (
	"cmp"
	"context"
	"errors"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
)

// NextPuzzle returns the player's next puzzle of any kind.
func (v *Visit) NextPuzzle(ctx context.Context) *learn.Puzzle {
	return learn.Next(v.Account, func(mistake model.Mistake) game.State {
		g, _, err := v.Games.Game(ctx, mistake.Game)
		if err == nil && mistake.Turn < len(g.Turns) {
			return g.Turns[mistake.Turn].Before
		}
		if err == nil || errors.Is(err, model.ErrNoGame) { // it has been deleted
			mistake.Mended = true
			v.Account.AddLearning(model.Learning{Mistakes: []model.Mistake{mistake}})
		}
		return nil
	})
}

// Balance works a kit's balance out when its turn comes among the searches, which for the largest takes about a second.
func (v *Visit) Balance(ctx context.Context, kit castle.Kit) (balance castle.Balance, err error) {
	waited := v.Games.Search(ctx, func() { balance, err = kit.Balance() })
	return balance, cmp.Or(waited, err)
}
