// Package account is who somebody is: their key or return code, their name,
// their settings and their progress. Every change holds at once in memory and is
// saved in the background, so nothing here waits for a write.
package account

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"github.com/recess/recess/internal/autosave"
	"github.com/recess/recess/internal/code"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/quota"
	"github.com/recess/recess/internal/text"
)

// Store is where players are kept.
type Store interface {
	Profile(context.Context, model.Identity) (model.Profile, error)
	SavePlayer(ctx context.Context, player model.Identity, merged []model.Identity, edit func(model.Profile) model.Profile) (model.Profile, error)
}

// LiveGames are told of the changes to a player that their seats must follow.
type LiveGames interface {
	Rename(player model.Identity, name string)
	Transfer(from, to model.Identity) error
}

// Directory holds the players who are signed in, once each however many
// connections they have. It is safe for concurrent use.
type Directory struct {
	store Store
	saver *autosave.Saver
	games LiveGames
	// longestName is in characters.
	longestName int

	// mu guards the map, its players and their accounts. It is never held over I/O.
	mu sync.Mutex
	// players has each player under their identity, and under those of any
	// players who have been merged into them but not yet stored so.
	players map[model.Identity]*player
}

// NewDirectory returns a directory that shortens names to so many characters, or to the usual length for 0.
func NewDirectory(store Store, saver *autosave.Saver, games LiveGames, longestName int) *Directory {
	return &Directory{
		store:       store,
		saver:       saver,
		games:       games,
		longestName: cmp.Or(longestName, text.MaxName),
		players:     map[model.Identity]*player{},
	}
}

// Arrival is what is known of a remote player before they are signed in.
type Arrival struct {
	// Name is a suggestion, used until the player chooses their own.
	Name      string
	Allowance quota.Allowance
	Guard     *code.Guard
}

// Local signs in whoever runs Recess on this machine.
func (d *Directory) Local(ctx context.Context) *Account {
	return &Account{directory: d, player: d.signIn(ctx, model.Local)}
}

// Guest signs in somebody who has no key, and gives them a new return code.
// They are stored at once, so that the code works whatever they do next.
func (d *Directory) Guest(arrival Arrival) *Account {
	returnCode := code.ForGuest()
	d.mu.Lock()
	p := d.holdLocked(model.NewProfile(model.GuestIdentity(returnCode)))
	d.mu.Unlock()

	account := d.remote(p, arrival, "Guest")
	account.returnCode = returnCode
	account.newGuest = true
	account.Keep()
	return account
}

// Member signs in somebody who has proved that they hold a key, given in its
// wire form. Certificate is the one that the key came in, if any. It is no part
// of their identity, so renewing it changes nothing.
func (d *Directory) Member(ctx context.Context, key, certificate []byte, arrival Arrival) *Account {
	p := d.signIn(ctx, model.KeyIdentity(key))
	if certificate != nil {
		p = d.withCertificate(ctx, p, model.KeyIdentity(certificate))
	}
	return d.remote(p, arrival, "Player")
}

// Returning signs in a player who is stored or here already, and has shown a code of theirs. It returns nil for anybody else.
func (d *Directory) Returning(ctx context.Context, identity model.Identity, typedCode string, arrival Arrival) (*Account, error) {
	p, err := d.holdKnown(ctx, identity)
	if p == nil {
		return nil, err
	}
	account := d.remote(p, arrival, "Player")
	if identity.Guest() {
		account.returnCode = code.Read(typedCode)
	}
	return account, nil
}

// Forget stops saving a player whom the store no longer has.
func (d *Directory) Forget(identity model.Identity) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if p := d.players[identity]; p != nil {
		p.gone = true
		delete(d.players, identity)
	}
}

// withCertificate finds a player whom database format 1 stored by their
// certificate, and merges the key's player into them.
func (d *Directory) withCertificate(ctx context.Context, byKey *player, certificate model.Identity) *player {
	byCertificate, _ := d.holdKnown(ctx, certificate) // if it cannot be read, the next visit tries again
	if byCertificate == nil {
		return byKey
	}
	if byCertificate == byKey || d.merge(byKey, byCertificate) != nil {
		d.release(byCertificate)
		return byKey
	}
	d.release(byKey)
	return byCertificate
}

func (d *Directory) remote(p *player, arrival Arrival, fallbackName string) *Account {
	d.mu.Lock()
	defer d.mu.Unlock()
	p.suggestedName = cmp.Or(p.suggestedName, d.cleanName(arrival.Name), fallbackName)
	return &Account{directory: d, player: p, remote: true, allowance: arrival.Allowance, guard: arrival.Guard}
}

func (d *Directory) cleanName(typed string) string {
	name := []rune(text.Name(typed))
	return strings.TrimSpace(string(name[:min(len(name), d.longestName)]))
}

// signIn holds a player. If they cannot be read they start from a new profile,
// which does no harm, because only what they then edit is ever saved.
func (d *Directory) signIn(ctx context.Context, identity model.Identity) *player {
	if p, _ := d.holdKnown(ctx, identity); p != nil {
		return p
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.holdLocked(model.NewProfile(identity))
}

// holdKnown holds a player who is signed in or stored. It returns nil for anybody else.
func (d *Directory) holdKnown(ctx context.Context, identity model.Identity) (*player, error) {
	if p := d.holdIfPresent(identity); p != nil {
		return p, nil
	}
	profile, err := d.store.Profile(ctx, identity)
	if err != nil || profile.ID == 0 {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.holdLocked(profile), nil
}

func (d *Directory) holdIfPresent(identity model.Identity) *player {
	d.mu.Lock()
	defer d.mu.Unlock()
	p := d.players[identity]
	if p != nil {
		p.holds++
	}
	return p
}

// holdLocked adds a player with that profile, unless they are here already.
func (d *Directory) holdLocked(profile model.Profile) *player {
	p := d.players[profile.Identity]
	if p == nil {
		p = newPlayer(d, profile)
		d.players[profile.Identity] = p
	}
	p.holds++
	return p
}

func (d *Directory) release(p *player) {
	d.mu.Lock()
	defer d.mu.Unlock()
	p.holds--
	d.dropIfIdleLocked(p)
}

func (d *Directory) dropIfIdleLocked(p *player) {
	if p.holds == 0 && p.edits == p.savedEdits && d.players[p.profile.Identity] == p {
		delete(d.players, p.profile.Identity)
	}
}

// merge makes two players one. The settings that stand are those of the second.
func (d *Directory) merge(from, into *player) error {
	if err := d.games.Transfer(from.current().Identity, into.current().Identity); err != nil {
		return err
	}
	d.mu.Lock()
	from.gone = true
	merged := append([]model.Identity{from.profile.Identity}, from.merged...)
	for _, identity := range merged {
		d.players[identity] = into
	}
	into.merged = append(into.merged, merged...)
	into.profile = into.profile.Absorbing(from.profile)
	into.saveLocked()
	d.mu.Unlock()

	if profile := into.current(); profile.Name != "" {
		d.games.Rename(profile.Identity, profile.Name)
	}
	return nil
}

// Refresh reads a player afresh, if they are signed in.
func (d *Directory) Refresh(ctx context.Context, identity model.Identity) error {
	p := d.holdIfPresent(identity)
	if p == nil {
		return nil
	}
	defer d.release(p)
	return p.refresh(ctx)
}

// Advance adds to a signed-in player's career in memory only. It is for a game
// that has been won but not yet stored, whose save will add the same for good.
func (d *Directory) Advance(identity model.Identity, earned model.Career) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if p := d.players[identity]; p != nil {
		p.profile.Career = p.profile.Career.Add(earned)
	}
}
