package session

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/player/account"
	"github.com/recess/recess/internal/store/autosave"
)

// browserLife ends a sign-in in a browser that is never closed, or that brings its cookies back when it is opened again.
const browserLife = 12 * time.Hour

// ErrSignedOut ends the windows of a browser that has signed out, and refuses a browser in which nobody is signed in.
const ErrSignedOut model.Dismissal = "you have signed out"

// RememberIn has every code that is given on this connection from now on sign its browser in too.
func (c *Connection) RememberIn(browser model.BrowserToken) {
	c.services.mu.Lock()
	defer c.services.mu.Unlock()
	c.browser = browser
}

func (c *Connection) remember(ctx context.Context, player model.Profile) {
	c.services.mu.Lock()
	browser := c.browser
	c.services.mu.Unlock()
	if browser != "" {
		c.services.setBrowser(ctx, browser, model.BrowserSignIn{Player: player.Identity, Code: player.Code, Expires: time.Now().Add(browserLife)})
	}
}

// setBrowser keeps in memory what the disk has not taken, so that a full one neither keeps a class out nor anybody in.
func (s *Services) setBrowser(ctx context.Context, browser model.BrowserToken, in model.BrowserSignIn) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), autosave.Patience)
	defer cancel()
	err := s.store.SetBrowser(ctx, browser, in)
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.unsavedBrowsers, func(token model.BrowserToken, unsaved unsavedBrowser) bool {
		return token == browser || time.Since(unsaved.since) > browserLife
	})
	if err != nil {
		s.unsavedBrowsers[browser] = unsavedBrowser{in, time.Now()}
	}
}

type unsavedBrowser struct {
	model.BrowserSignIn
	since time.Time
}

func (s *Services) browser(ctx context.Context, token model.BrowserToken) (model.BrowserSignIn, error) {
	s.mu.Lock()
	unsaved, isUnsaved := s.unsavedBrowsers[token]
	s.mu.Unlock()
	if isUnsaved {
		return unsaved.BrowserSignIn, nil
	}
	return s.store.Browser(ctx, token)
}

// SignOut forgets who is signed in on a browser, and ends all its windows.
func (s *Services) SignOut(ctx context.Context, browser model.BrowserToken) {
	if in, err := s.browser(ctx, browser); err == nil && in.Player == "" {
		return
	}
	s.setBrowser(ctx, browser, model.BrowserSignIn{})
	s.mu.Lock()
	defer s.mu.Unlock()
	for in := range s.signedIn {
		if in.connection.browser == browser {
			in.connection.dismiss(ErrSignedOut)
		}
	}
}

func (c *Connection) byBrowser(ctx context.Context, token model.BrowserToken, arrival account.Arrival) (*account.Account, error) {
	in, err := c.services.browser(ctx, token)
	if err != nil || time.Now().After(in.Expires) {
		return nil, errors.Join(ErrSignedOut, err)
	}
	player, err := c.services.accounts.Returning(ctx, in.Player, "", arrival)
	if player != nil && player.Profile().Code == in.Code {
		return player, nil
	}
	if player != nil {
		player.Close()
	}
	return nil, errors.Join(ErrSignedOut, err)
}
