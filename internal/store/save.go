package store

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
)

// ErrStale means that somebody else has saved or deleted the game since it was loaded.
var ErrStale = errors.New("the game has changed in another window")

// Save stores whatever has changed in the game, in one transaction. After an
// error nothing is stored, and a later Save catches up.
func (s *Store) Save(g *Game) error {
	saved := *g
	if err := s.write(func(t *tx) { t.save(&saved) }); err != nil {
		return err
	}
	*g = saved
	return nil
}

func (t *tx) save(g *Game) {
	finished := g.Winners().Over()
	if g.ID == 0 {
		t.insertGame(g, finished)
	} else if t.exec(`UPDATE games SET updated = ?, assisted = ?, undos = ?, finished = ?, turns = ?, picks = ?,
		revision = revision + 1 WHERE id = ? AND revision = ? AND NOT finished`,
		time.Now().UnixMilli(), g.Assisted, g.Undos, finished, len(g.Turns), g.publicPicks(), g.ID, g.revision) == 0 {
		t.fail(ErrStale)
	}
	t.saveMoves(g)
	if finished || !slices.Equal(g.Seats, g.seated) {
		t.saveSeats(g)
	}
	if finished {
		t.credit(g)
	} else {
		t.exec(`UPDATE seats SET played = ? WHERE game = ? AND player IS NOT NULL`, time.Now().UnixMilli(), g.ID)
	}
	g.revision, g.stored, g.seated = g.revision+1, g.Plays, slices.Clone(g.Seats)
}

func (t *tx) insertGame(g *Game, finished bool) {
	setup, err := json.Marshal(g.Setup)
	t.fail(err)
	t.query(`INSERT INTO games (game, rules, setup, seed, ranked, imported, stage, room, started, updated,
		assisted, undos, finished, turns, picks, revision)
		VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, 1) RETURNING id`,
		g.Setup.Game(), catalog.RulesVersion, string(setup), int64(g.Seed), g.Ranked, g.Imported, g.Stage, g.Room,
		g.Started.UnixMilli(), time.Now().UnixMilli(), g.Assisted, g.Undos, finished, len(g.Turns), g.publicPicks(),
	).one(&g.ID)
}

func (t *tx) saveMoves(g *Game) {
	kept := sharedPlays(g.stored, g.Plays)
	if kept < len(g.stored) {
		t.exec(`DELETE FROM moves WHERE game = ? AND number >= ?`, g.ID, kept)
	}
	for number := kept; number < len(g.Plays); number++ {
		t.exec(`INSERT INTO moves VALUES (?, ?, ?, ?)`, g.ID, number, g.Plays[number].Seat, g.Plays[number].Move)
	}
}

// sharedPlays is the length of the start that two games have in common.
func sharedPlays(a, b []game.Play) (shared int) {
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	return shared
}

// saveSeats looks each player up, as a guest may have expired meanwhile, and
// leaves alone a seat whose result is in, as its player may have deleted it.
func (t *tx) saveSeats(g *Game) {
	for i, seat := range g.Seats {
		status := g.Status(game.Seat(i))
		changed := t.exec(`INSERT INTO seats (game, seat, player, name, level, gone, status, opponent)
			VALUES (?, ?, (SELECT id FROM players WHERE id = ?), ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET player = excluded.player, name = excluded.name, level = excluded.level,
				gone = excluded.gone, status = excluded.status, opponent = excluded.opponent
			WHERE status = 'unfinished'`,
			g.ID, i, seat.Player, seat.Name, seat.Level, seat.Gone, status, g.Opponent())
		if changed > 0 && status != Unfinished && seat.Player != 0 && g.counts() {
			t.count(g, game.Seat(i))
		}
	}
}

// credit adds a finished career game to its player's career.
func (t *tx) credit(g *Game) {
	if earned := catalog.Earned(g.Stage, g.Now); earned != (catalog.Career{}) {
		t.exec(`UPDATE players SET castles = castles + ?, beaten = max(beaten, ?) WHERE id = ?`,
			earned.Castles, earned.Beaten, g.Seats[0].Player)
	}
}
