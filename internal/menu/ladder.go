package menu

import (
	"context"
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
)

// AboutStars says what earns each star.
var AboutStars = [model.MaxStars]string{
	"a win",
	"a win with no help, the usual setup and no seed",
	fmt.Sprintf("such a win at %d%% accuracy", model.HighAccuracy),
}

// StarCount words how much of the ladder has been climbed: "4 of 45 stars".
func StarCount(ladder model.Ladder) string {
	return fmt.Sprintf("%d of %d stars", len(ladder), len(catalog.Games)*int(game.MaxLevel)*int(model.MaxStars))
}

// PlayRung starts the usual game against a rung's opponent, who is then remembered.
func PlayRung(ctx context.Context, v *session.Visit, rung model.Rung) (*match.Handle, error) {
	v.Account.Configure(func(s *model.Settings) { s.Level = rung.Level })
	return v.Games.Start(ctx, usualPlan(v, rung.Game))
}
