package account

import (
	"context"
	"errors"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/passcode"
)

// ErrNoGuest refuses a return code.
var ErrNoGuest = errors.New("no guest has that return code; check it and try again")

// CheckReturnCode says why a player can no longer come back by a guest's own code, or returns nil.
func CheckReturnCode(player model.Profile) error {
	switch {
	case player.Banned:
		return model.Dismissals[model.Banned]
	case player.Code != "":
		return model.Dismissals[model.Recoded]
	}
	return nil
}

// ReturnCode brings a guest's games back on a later visit. It is empty for
// anybody else, and for a guest who is not being stored, as their code would not work.
func (a *Account) ReturnCode() string {
	a.directory.mu.Lock()
	defer a.directory.mu.Unlock()
	if !a.player.keptLocked() {
		return ""
	}
	return passcode.Grouped(a.returnCode)
}

// Return makes a guest into the guest who has a return code. If they arrived
// as a new guest, the two are merged, so nothing played meanwhile is lost and
// both codes work. A guest who had already returned just changes over.
func (a *Account) Return(ctx context.Context, typed string) error {
	if err := a.guard.Check(); err != nil {
		return err
	}
	d := a.directory
	returnCode := passcode.Read(typed)
	returning, err := d.holdKnown(ctx, model.GuestIdentity(returnCode))
	if err != nil {
		return err
	}
	if returning == nil {
		a.guard.Wrong()
		return ErrNoGuest
	}
	err = CheckReturnCode(returning.current())
	if err == nil {
		err = a.mergeIfNew(returning)
	}
	if err != nil {
		d.release(returning)
		return err
	}
	d.release(a.become(returning, returnCode))
	_ = a.WaitSaved(ctx) // so that the merged games are listed; Unsaved tells of a failure
	return nil
}

func (a *Account) mergeIfNew(into *player) error {
	a.directory.mu.Lock()
	p := a.player
	// If somebody else has come back with this connection's code, it is no longer a new guest's.
	isNew := a.newGuest && p != into && p.holds == 1 && p.keptLocked()
	a.directory.mu.Unlock()
	if !isNew {
		return nil
	}
	return a.directory.merge(p, into)
}

// become returns the player whom the account no longer holds.
func (a *Account) become(p *player, returnCode string) *player {
	a.directory.mu.Lock()
	defer a.directory.mu.Unlock()
	if a.closed {
		return p
	}
	previous := a.player
	a.newGuest = a.newGuest && p == previous
	a.player = p
	a.returnCode = returnCode
	a.saveLocked() // to note that they have been here
	return previous
}
