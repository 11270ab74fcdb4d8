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

// Return makes a guest into the guest who has a return code. If they were made for this
// connection or its browser, the two are merged, so nothing played meanwhile is lost
// and both codes work. A guest who had already returned just changes over.
func (a *Account) Return(ctx context.Context, typed string) (isMerged bool, err error) {
	if err := a.guard.Check(); err != nil {
		return false, err
	}
	d := a.directory
	returnCode := passcode.Read(typed)
	returning, err := d.holdKnown(ctx, model.GuestIdentity(returnCode))
	if err != nil {
		return false, err
	}
	if returning == nil {
		a.guard.Wrong()
		return false, ErrNoGuest
	}
	err = CheckReturnCode(returning.current())
	isMerged = a.mayMergeInto(returning)
	if err == nil && isMerged {
		err = d.merge(a.held(), returning)
	}
	if err != nil {
		d.release(returning)
		return false, err
	}
	d.release(a.become(returning, returnCode))
	_ = a.WaitSaved(ctx) // so that the merged games are listed; Unsaved tells of a failure
	return isMerged, nil
}

func (a *Account) mayMergeInto(returning *player) bool {
	a.directory.mu.Lock()
	defer a.directory.mu.Unlock()
	p := a.player
	// If somebody else has come back with this connection's code, it is no longer a new guest's.
	isNew := a.newGuest && p.holds == 1
	return (isNew || a.ownGuest) && p != returning && p.keptLocked()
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
	a.ownGuest = a.ownGuest && p == previous
	a.player = p
	a.returnCode = returnCode
	a.saveLocked() // to note that they have been here
	return previous
}
