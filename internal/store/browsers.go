package store

import (
	"context"
	"time"

	"github.com/recess/recess/internal/model"
)

// Browser reads who is signed in on one.
func (s *Store) Browser(ctx context.Context, token model.BrowserToken) (model.BrowserSignIn, error) {
	var in model.BrowserSignIn
	var expires int64
	err := s.read(ctx, func(t *tx) {
		t.query(`SELECT p.identity, b.code, b.expires FROM browsers b JOIN players p ON p.id = b.player WHERE b.token = ?`, token).
			one(&in.Player, &in.Code, &expires)
	})
	in.Expires = timeOf(expires)
	return in, err
}

// SetBrowser stores who is signed in on one, which may be nobody. It also forgets those that have expired.
func (s *Store) SetBrowser(ctx context.Context, token model.BrowserToken, in model.BrowserSignIn) error {
	return s.write(ctx, func(t *tx) {
		t.exec(`DELETE FROM browsers WHERE token = ? OR expires < ?`, token, time.Now().UnixMilli())
		if player := t.playerID(in.Player); player != 0 {
			t.exec(`INSERT INTO browsers VALUES (?, ?, ?, ?)`, token, player, in.Code, millis(in.Expires))
		}
	})
}
