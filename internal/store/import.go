package store

import (
	"context"

	"github.com/recess/recess/internal/model"
)

// ImportGame adds a game to a player's history. Compare is asked about each of
// their games that started at the same moment, and decides whether to add it and
// whether it replaces that one. Added is false if the game was there already.
func (s *Store) ImportGame(
	ctx context.Context, player model.Identity, g model.Game, compare func(model.SavedGame) model.Overlap,
) (id model.GameID, added bool, err error) {
	var known, stored model.GameID
	err = s.write(ctx, func(t *tx) {
		known = 0
		candidates := column[model.GameID](t.query(`SELECT id FROM games WHERE started = ?
			AND EXISTS (SELECT 1 FROM seats WHERE game = games.id AND player = ?)`, g.Started.UnixMilli(), t.playerID(player)))
		for _, candidate := range candidates {
			switch compare(t.load(candidate)) {
			case model.AlreadyStored:
				known = candidate
				return
			case model.Supersedes:
				t.exec(`DELETE FROM games WHERE id = ?`, candidate)
			case model.Unrelated:
			}
		}
		stored = t.save(&model.Change{After: g})
	})
	switch {
	case err != nil:
		return 0, false, err
	case known != 0:
		return known, false, nil
	}
	return stored, true, nil
}
