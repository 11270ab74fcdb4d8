package store

import "github.com/recess/recess/game"

// Score counts results.
type Score struct{ Won, Lost, Drawn int }

// Played is the number of games.
func (s Score) Played() int { return s.Won + s.Lost + s.Drawn }

// Tally is a player's score in one game against one level, or 0 for people.
type Tally struct {
	Game     game.Name
	Opponent game.Level
	Score
}

// Stats sum up a player's counted games.
type Stats struct {
	Tallies            []Tally
	Streak, BestStreak int
}

// Against returns the score in one game against one level.
func (s Stats) Against(name game.Name, level game.Level) Score {
	for _, tally := range s.Tallies {
		if tally.Game == name && tally.Opponent == level {
			return tally.Score
		}
	}
	return Score{}
}

// HighestBeaten is the best computer player beaten in a game, or 0.
func (s Stats) HighestBeaten(name game.Name) (level game.Level) {
	for _, tally := range s.Tallies {
		if tally.Game == name && tally.Won > 0 {
			level = max(level, tally.Opponent)
		}
	}
	return level
}

// Stats returns a player's statistics.
func (s *Store) Stats(player PlayerID) (stats Stats, err error) {
	err = s.read(func(t *tx) {
		t.query(`SELECT streak, best_streak FROM players WHERE id = ?`, player).one(&stats.Streak, &stats.BestStreak)
		var row Tally
		t.query(`SELECT game, opponent, won, lost, drawn FROM tallies WHERE player = ?`, player).
			each(func() { stats.Tallies = append(stats.Tallies, row) }, &row.Game, &row.Opponent, &row.Won, &row.Lost, &row.Drawn)
	})
	return stats, err
}

// Standing is one line of the leaderboard.
type Standing struct {
	Player PlayerID
	Name   string
	// Points give a win the level of the computer beaten, and 3 against people.
	// A loss costs nothing, so deleting one gains nothing.
	Points int
	Score
}

// Leaderboard lists the best players first.
func (s *Store) Leaderboard(most int) (board []Standing, err error) {
	err = s.read(func(t *tx) {
		var row Standing
		t.query(`SELECT p.id, p.name, sum(won * iif(opponent = 0, 3, opponent)) AS points, sum(won), sum(lost), sum(drawn)
			FROM tallies JOIN players p ON p.id = player WHERE p.identity != 'local'
			GROUP BY p.id ORDER BY points DESC, p.id LIMIT ?`, most).
			each(func() { board = append(board, row) }, &row.Player, &row.Name, &row.Points, &row.Won, &row.Lost, &row.Drawn)
	})
	return board, err
}

// count adds a new result to its player's statistics.
func (t *tx) count(g *Game, seat game.Seat) {
	player, status := g.Seats[seat].Player, g.Status(seat)
	t.exec(`UPDATE seats SET counted = 1 + coalesce(
			(SELECT max(counted) FROM seats WHERE player = ?1 AND counted IS NOT NULL), 0)
		WHERE game = ?2 AND seat = ?3`, player, g.ID, seat)
	t.exec(`INSERT INTO tallies SELECT id, ?2, ?3, ?4 = 'won', ?4 = 'lost', ?4 = 'drawn' FROM players WHERE id = ?1
		ON CONFLICT DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost, drawn = drawn + excluded.drawn`,
		player, g.Setup.Game(), g.Opponent(), status)
	t.exec(`UPDATE players SET streak = iif(?1, streak + 1, 0), best_streak = max(best_streak, iif(?1, streak + 1, 0))
		WHERE id = ?2`, status == Won, player)
}

// recount derives a player's statistics from their games.
func (t *tx) recount(player PlayerID) {
	t.exec(`DELETE FROM tallies WHERE player = ?`, player)
	t.exec(`INSERT INTO tallies SELECT s.player, g.game, s.opponent, sum(status = 'won'), sum(status = 'lost'), sum(status = 'drawn')
		FROM seats s JOIN games g ON g.id = s.game WHERE s.player = ? AND counted IS NOT NULL GROUP BY g.game, s.opponent`, player)
	var status Status
	streak, best := 0, 0
	t.query(`SELECT status FROM seats WHERE player = ? AND counted IS NOT NULL ORDER BY counted`, player).each(func() {
		if streak++; status != Won {
			streak = 0
		}
		best = max(best, streak)
	}, &status)
	t.exec(`UPDATE players SET streak = ?, best_streak = ? WHERE id = ?`, streak, best, player)
}
