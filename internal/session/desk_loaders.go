package session

import (
	"context"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/route"
)

func pupilsGames(ctx context.Context, v *Visit, to route.Route) (route.Opened, error) {
	id, err := to.Number()
	if err != nil {
		return route.Opened{}, err
	}
	games, err := v.Class.Desk().Games(ctx, model.PlayerID(id))
	if err == nil && len(games) == 0 {
		err = class.ErrNoGames
	}
	return route.Opened{Route: to, Games: games}, err
}

func pupilsGame(ctx context.Context, v *Visit, to route.Route) (route.Opened, error) {
	id, err := to.GameID()
	if err != nil {
		return route.Opened{}, err
	}
	return route.ToGame(v.Games.Oversee(ctx, id))
}
