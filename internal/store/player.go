package store

import (
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
)

// PlayerID numbers a stored player. Zero is a player who is not stored yet.
type PlayerID int64

// Identity is what a player is recognised by.
type Identity string

// Local is whoever runs Recess on the machine itself.
const Local Identity = "local"

// KeyIdentity is the identity of an SSH public key in its wire form.
func KeyIdentity(key []byte) Identity { return hashed("key:", key) }

// GuestIdentity is the identity of a return code. A code is random and long,
// so a plain hash is enough to keep it from whoever reads the database.
func GuestIdentity(code string) Identity { return hashed("guest:", []byte(code)) }

func hashed(kind string, secret []byte) Identity {
	sum := sha256.Sum256(secret)
	return Identity(kind + hex.EncodeToString(sum[:]))
}

// Theme is the background that the colours are chosen for.
type Theme string

// The themes. Auto asks the terminal.
const (
	Auto  Theme = "auto"
	Dark  Theme = "dark"
	Light Theme = "light"
)

// Settings are what a player has chosen.
type Settings struct {
	Name        string
	Theme       Theme
	NoAnimation bool
	// Level is the last opponent.
	Level game.Level
}

// Puzzles is a player's progress with puzzles.
type Puzzles struct {
	Solved int
	// Daily is the date of the last daily puzzle solved, and Run the days in a row up to it.
	Daily string
	Run   int
}

// Profile is everything about a player but their games.
type Profile struct {
	ID PlayerID
	Settings
	Career  catalog.Career
	Puzzles Puzzles
}

// Profile reads a player. Its ID is 0 if there is none of that identity.
func (s *Store) Profile(identity Identity) (p Profile, err error) {
	err = s.read(func(t *tx) { p = t.profile(identity) })
	return p, err
}

func (t *tx) profile(identity Identity) (p Profile) {
	t.query(`SELECT id, name, theme, still, level, castles, beaten, puzzles, daily, daily_run FROM players WHERE identity = ?`, identity).
		one(&p.ID, &p.Name, &p.Theme, &p.NoAnimation, &p.Level, &p.Career.Castles, &p.Career.Beaten,
			&p.Puzzles.Solved, &p.Puzzles.Daily, &p.Puzzles.Run)
	return p
}

// Change edits a player's settings and puzzle progress in one transaction. A
// player who is not stored yet starts from the given settings.
func (s *Store) Change(identity Identity, initial Settings, edit func(*Profile)) (p Profile, err error) {
	err = s.write(func(t *tx) {
		if p = t.profile(identity); p.ID == 0 {
			p.Settings = initial
			t.query(`INSERT INTO players (identity, seen) VALUES (?, 0) RETURNING id`, identity).one(&p.ID)
		}
		edit(&p)
		t.exec(`UPDATE players SET seen = ?, name = ?, theme = ?, still = ?, level = ?, puzzles = ?, daily = ?, daily_run = ? WHERE id = ?`,
			time.Now().UnixMilli(), p.Name, p.Theme, p.NoAnimation, p.Level, p.Puzzles.Solved, p.Puzzles.Daily, p.Puzzles.Run, p.ID)
	})
	return p, err
}

// Visit notes that a player is here, which keeps a guest from expiring.
func (s *Store) Visit(player PlayerID) error {
	return s.write(func(t *tx) { t.exec(`UPDATE players SET seen = ? WHERE id = ?`, time.Now().UnixMilli(), player) })
}

// ExpireGuests forgets the guests last seen before a time, and the games that
// were theirs alone. It returns how many guests went.
func (s *Store) ExpireGuests(before time.Time) (expired int64, err error) {
	err = s.write(func(t *tx) {
		expired = t.exec(`DELETE FROM players WHERE identity LIKE 'guest:%' AND seen < ?`, before.UnixMilli())
		if expired > 0 {
			t.exec(`DELETE FROM games WHERE ` + ownerless)
		}
	})
	return expired, err
}
