package session

import (
	"context"
	"errors"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/passcode"
	"github.com/recess/recess/internal/player/account"
)

// The refusals of a code.
var (
	ErrWrongCode = errors.New("nobody has that code; check it and try again")
	ErrNoCode    = errors.New("type the code from your slip")
)

// Credentials are what a remote player has proved.
type Credentials struct {
	// Code, if set, is a class's code or a return code, and counts before a key.
	Code string
	// Browser, if set, stands for whoever has signed in on it.
	Browser model.BrowserToken
	// FromPage means that the client is a browser. OwnGuest means that the code is that of the guest who was made for it.
	FromPage, OwnGuest bool
	// Key is their public key in its wire form, or nil for a guest.
	Key []byte
	// Certificate is the one that the key came in, if any.
	Certificate []byte
	// Name is only a suggestion.
	Name string
}

func (c *Connection) identify(ctx context.Context, credentials Credentials) (*account.Account, error) {
	accounts := c.services.accounts
	arrival := account.Arrival{Name: credentials.Name, Allowance: c.allowance, Guard: &c.guard, OwnGuest: credentials.OwnGuest}
	switch {
	case credentials.Code != "":
		return c.byCode(ctx, credentials.Code, arrival)
	case credentials.Browser != "":
		return c.byBrowser(ctx, credentials.Browser, arrival)
	case credentials.Key != nil:
		return accounts.Member(ctx, credentials.Key, credentials.Certificate, arrival)
	}
	return accounts.Guest(arrival), nil
}

func (c *Connection) byCode(ctx context.Context, typed string, arrival account.Arrival) (*account.Account, error) {
	s := c.services
	identity, err := c.givenCode(ctx, typed)
	isGuests := identity == ""
	if isGuests {
		identity = model.GuestIdentity(passcode.Read(typed))
	}
	var player *account.Account
	if err == nil {
		player, err = s.accounts.Returning(ctx, identity, typed, arrival)
	}
	switch {
	case err != nil:
		return nil, err
	case player == nil:
		c.guard.Wrong()
		s.throttle.Wrong(c.address)
		return nil, ErrWrongCode
	case isGuests && account.CheckReturnCode(player.Profile()) != nil:
		defer player.Close()
		return nil, account.CheckReturnCode(player.Profile())
	}
	return player, nil
}

// givenCode returns the player whom a teacher or the host has given a code, or none. It is where guessing is slowed.
func (c *Connection) givenCode(ctx context.Context, typed string) (model.Identity, error) {
	if err := c.guard.Check(); err != nil {
		return "", err
	}
	if err := c.services.throttle.Wait(ctx, c.address); err != nil {
		return "", err
	}
	salts, err := c.services.store.Salts(ctx)
	if err != nil {
		return "", err
	}
	hashes, err := salts.Hashes(typed)
	if err != nil {
		return "", err
	}
	profile, err := c.services.store.PlayerByCode(ctx, hashes)
	return profile.Identity, err
}

func (s *Services) checkEntry(player model.Profile) error {
	switch {
	case player.Banned:
		return model.Dismissals[model.Banned]
	case player.Removed:
		return model.Dismissals[model.Removed]
	case player.Class == 0 && s.config.ClassOnly:
		return errors.New("this server is only for classes; sign in with the code on your slip")
	}
	return s.School.CheckOpen(player.Class)
}
