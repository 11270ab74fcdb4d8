package account

import (
	"cmp"
	"context"
	"strings"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/passcode"
	"github.com/recess/recess/internal/store/quota"
	"github.com/recess/recess/internal/text"
)

// Arrival is what is known of a remote player before they are signed in.
type Arrival struct {
	// Name is a suggestion, used until the player chooses their own.
	Name      string
	Allowance quota.Allowance
	Guard     *passcode.Guard
}

// Local signs in whoever runs Recess on this machine.
func (d *Directory) Local(ctx context.Context) *Account {
	return &Account{directory: d, player: d.signIn(ctx, model.Local)}
}

// Guest signs in somebody who has no key, and gives them a new return code.
// They are stored at once, so that the code works whatever they do next.
func (d *Directory) Guest(arrival Arrival) *Account {
	returnCode := passcode.ForGuest()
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
		account.returnCode = passcode.Read(typedCode)
	}
	return account, nil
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
