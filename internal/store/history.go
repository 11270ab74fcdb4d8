package store

import (
	"errors"
	"math"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
)

// Summary is a game as a list shows it.
type Summary struct {
	ID     GameID    `json:"id"`
	Game   game.Name `json:"game"`
	Status Status    `json:"status"`
	// Moves counts every player's picks, but not the rolls.
	Moves    int    `json:"moves"`
	Opponent string `json:"opponent"`
	// Level is 0 in a game between people.
	Level    game.Level `json:"level"`
	Assisted bool       `json:"assisted"`
	Imported bool       `json:"imported"`
	// Counted means that the result is in the statistics.
	Counted bool      `json:"counted"`
	Started time.Time `json:"started"`

	Room RoomCode `json:"-"`
	// Player and Name say whose result it is.
	Player PlayerID `json:"-"`
	Name   string   `json:"-"`
}

// Page picks part of a history.
type Page struct {
	// Before is the oldest game already listed, or 0 to start with the newest.
	Before GameID
	// Size is 0 for all the rest.
	Size int
}

const summaries = `SELECT g.id, g.game, s.status, g.picks, s.opponent, g.assisted, g.imported, s.counted IS NOT NULL,
	g.started, coalesce(g.room, ''), s.player, s.name,
	coalesce((SELECT group_concat(name, ', ') FROM seats WHERE game = g.id AND seat != s.seat AND name != ''), '')
	FROM seats s JOIN games g ON g.id = s.game `

func (s *Store) summaries(filter string, args ...any) ([]Summary, error) {
	list := []Summary{}
	err := s.read(func(t *tx) {
		var row Summary
		var started int64
		t.query(summaries+filter, args...).each(func() {
			row.Started = time.UnixMilli(started).UTC().Truncate(time.Second)
			list = append(list, row)
		}, &row.ID, &row.Game, &row.Status, &row.Moves, &row.Level, &row.Assisted, &row.Imported, &row.Counted,
			&started, &row.Room, &row.Player, &row.Name, &row.Opponent)
	})
	return list, err
}

// History lists a player's games, newest first.
func (s *Store) History(player PlayerID, page Page) ([]Summary, error) {
	if page.Before == 0 {
		page.Before = math.MaxInt64
	}
	if page.Size == 0 {
		page.Size = math.MaxInt32
	}
	return s.summaries(`WHERE s.player = ? AND s.game < ? ORDER BY s.game DESC LIMIT ?`, player, page.Before, page.Size)
}

// Unfinished lists a player's unfinished games, the one last played first.
func (s *Store) Unfinished(player PlayerID, most int) ([]Summary, error) {
	return s.summaries(`WHERE s.player = ? AND s.status = 'unfinished' ORDER BY s.played DESC, s.game DESC LIMIT ?`, player, most)
}

// Results lists every player's games, newest first, under their present names.
func (s *Store) Results() ([]Summary, error) {
	list, err := s.summaries(`WHERE s.player IS NOT NULL ORDER BY s.game DESC, s.seat`)
	if err != nil {
		return nil, err
	}
	names := map[PlayerID]string{}
	err = s.read(func(t *tx) {
		var id PlayerID
		var name string
		t.query(`SELECT id, name FROM players WHERE name != ''`).each(func() { names[id] = name }, &id, &name)
	})
	for i, row := range list {
		if name, ok := names[row.Player]; ok {
			list[i].Name = name
		}
	}
	return list, err
}

// Delete takes a game out of a player's history. Others who played it keep theirs.
func (s *Store) Delete(player PlayerID, id GameID) error {
	return s.write(func(t *tx) {
		var live, counted bool
		if !t.query(`SELECT g.room IS NOT NULL AND s.status = 'unfinished', s.counted IS NOT NULL
			FROM seats s JOIN games g ON g.id = s.game WHERE s.game = ? AND s.player = ?`, id, player).one(&live, &counted) {
			t.fail(ErrNoGame)
		}
		if live {
			t.fail(errors.New("that game is still going on in a room; open it and leave it first"))
		}
		t.exec(`UPDATE seats SET player = NULL, counted = NULL WHERE game = ? AND player = ?`, id, player)
		t.exec(`DELETE FROM games WHERE id = ? AND `+ownerless, id)
		if counted {
			t.recount(player)
		}
	})
}

const ownerless = `NOT EXISTS (SELECT 1 FROM seats WHERE game = games.id AND player IS NOT NULL)`

// Describe words how far a game got: "against Robin, after 4 moves".
func (s Summary) Describe() string {
	if s.Opponent == "" {
		return "room " + string(s.Room) + ", waiting for players"
	}
	return "against " + s.Opponent + ", after " + text.Count(s.Moves, "move")
}

// Mark is the word that a list puts beside a game that is not all the player's own.
func (s Summary) Mark() string {
	switch {
	case s.Imported:
		return "imported"
	case s.Assisted:
		return "assisted"
	}
	return ""
}
