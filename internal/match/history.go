package match

import (
	"errors"
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/record"
	"github.com/recess/recess/internal/review"
	"github.com/recess/recess/internal/store"
)

const leaderboardSize = 100

// History lists this player's games, newest first.
func (s *Session) History(page store.Page) ([]store.Summary, error) {
	return s.hall.store.History(s.ID(), page)
}

// Latest is the unfinished game that this player played last.
func (s *Session) Latest() (store.Summary, bool) {
	games, _ := s.hall.store.Unfinished(s.ID(), 1) // History reports a store that cannot be read
	if len(games) == 0 {
		return store.Summary{}, false
	}
	return games[0], true
}

// Stats returns this player's statistics.
func (s *Session) Stats() (store.Stats, error) { return s.hall.store.Stats(s.ID()) }

// Leaderboard lists the hall's best players.
func (s *Session) Leaderboard() ([]store.Standing, error) {
	return s.hall.store.Leaderboard(leaderboardSize)
}

// Delete takes a game out of this player's history.
func (s *Session) Delete(id store.GameID) error { return s.hall.store.Delete(s.ID(), id) }

// Look returns one of this player's games to replay or, if graded, to review.
func (s *Session) Look(id store.GameID, graded bool) (review.Game, error) {
	w, err := s.Open(id)
	if err != nil {
		return review.Game{}, err
	}
	defer w.Close()
	if graded {
		return w.Review()
	}
	return w.Replay()
}

// Export returns the portable record of one of this player's games.
func (s *Session) Export(id store.GameID) ([]byte, error) {
	g, seat, err := s.load(id)
	if err != nil {
		return nil, err
	}
	return record.Write(g, seat)
}

// Import adds a record to this player's history, unless it is there already.
func (s *Session) Import(data []byte) (id store.GameID, fresh bool, err error) {
	g, seat, err := record.Read(data)
	if err != nil {
		return 0, false, err
	}
	if g.Seats[seat].Player, err = s.enrol(); err != nil {
		return 0, false, err
	}
	g.Seed = freshSeed() // for going on with it
	return s.hall.store.Import(g, g.Seats[seat].Player)
}

// load answers alike for a game that is somebody else's and one that is not there.
func (s *Session) load(id store.GameID) (store.Game, game.Seat, error) {
	g, err := s.hall.store.Load(id)
	if err != nil && !errors.Is(err, store.ErrNoGame) {
		return store.Game{}, 0, err
	}
	seat := g.SeatOf(s.ID())
	if seat == game.Nobody {
		return store.Game{}, 0, fmt.Errorf("%w as %d; history lists yours", store.ErrNoGame, id)
	}
	return g, seat, nil
}
