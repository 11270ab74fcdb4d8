package store

import (
	"reflect"
	"slices"
)

// Import adds a game to a player's history, unless it is there already. A
// later export of an imported game takes the place of the earlier one.
func (s *Store) Import(g Game, player PlayerID) (id GameID, fresh bool, err error) {
	err = s.write(func(t *tx) {
		for _, other := range t.startedTogether(g, player) {
			known := t.load(other)
			if t.err != nil || !sameTable(known, g) {
				continue
			}
			shared := sharedPlays(known.Plays, g.Plays)
			if shared == len(g.Plays) && (known.Winners().Over() || !g.Winners().Over()) {
				id = other
				return
			}
			if shared == len(known.Plays) && known.Imported {
				t.exec(`DELETE FROM games WHERE id = ?`, other)
			}
		}
		t.save(&g)
		id, fresh = g.ID, true
	})
	return id, fresh, err
}

func (t *tx) startedTogether(g Game, player PlayerID) []GameID {
	return t.ids(`SELECT id FROM games WHERE started = ?
		AND EXISTS (SELECT 1 FROM seats WHERE game = games.id AND player = ?)`, g.Started.UnixMilli(), player)
}

func (t *tx) ids(query string, args ...any) (ids []GameID) {
	var id GameID
	t.query(query, args...).each(func() { ids = append(ids, id) }, &id)
	return ids
}

func sameTable(a, b Game) bool {
	return reflect.DeepEqual(a.Setup, b.Setup) &&
		slices.EqualFunc(a.Seats, b.Seats, func(x, y Seat) bool { return x.Name == y.Name })
}
