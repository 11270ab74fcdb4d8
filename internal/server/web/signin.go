package web

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/passcode"
	"github.com/recess/recess/internal/server"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/text"
)

const (
	// browserCookie is random, and goes when the browser closes. The server knows who has signed in under it.
	browserCookie = "recess-browser"
	// guestCookie has a guest's return code, and lasts as long as they do.
	guestCookie = "recess-guest"
	guestLife   = 30 * 24 * time.Hour
)

var errFull = errors.New("the server is full; try again later")

func cookieOf(r *http.Request, name string) string {
	if cookie, err := r.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// setCookie sets one that lasts so long, or for 0 until the browser closes.
func (l *Listener) setCookie(w http.ResponseWriter, r *http.Request, name, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name:     name,
		Value:    value,
		Path:     "/",
		MaxAge:   int(life.Seconds()),
		HttpOnly: true,
		Secure:   l.isSecure(r),
		SameSite: http.SameSiteStrictMode,
	})
}

// admit counts a client against the limits until the context ends.
func (l *Listener) admit(connected context.Context, r *http.Request, conn io.Closer) (*server.Client, error) {
	client := l.server.Admit(connected, l.addressOf(r), conn)
	if client == nil {
		return nil, errFull
	}
	return client, client.Refusal
}

// forRequest admits a client for as long as one request takes.
func (l *Listener) forRequest(r *http.Request) (*server.Client, error) {
	return l.admit(r.Context(), r, r.Body)
}

// visitOf starts the visit of whoever is signed in on the browser, or else of its guest, or else of a new one.
func visitOf(ctx context.Context, client *server.Client, r *http.Request) (v *session.Visit, signedIn bool, err error) {
	if cookie := cookieOf(r, browserCookie); cookie != "" {
		defer client.RememberIn(model.TokenOf(cookie))
		v, err = client.Visit(ctx, session.Credentials{Browser: model.TokenOf(cookie)})
		if !errors.Is(err, session.ErrSignedOut) {
			return v, true, err
		}
	}
	if client.NeedsCode() {
		return nil, false, server.ErrNeedsCode
	}
	if returnCode := cookieOf(r, guestCookie); returnCode != "" {
		v, err = client.Visit(ctx, session.Credentials{Code: returnCode})
		if !errors.Is(err, session.ErrWrongCode) && !errors.Is(err, model.Dismissals[model.Recoded]) {
			return v, false, err
		}
	}
	v, err = client.Visit(ctx, session.Credentials{})
	return v, false, err
}

// standing is how a browser stands with the server. See Standing in link.js.
type standing struct {
	Version string `json:"version"`
	// Refusal says why it cannot play now.
	Refusal   string `json:"refusal,omitempty"`
	NeedsCode bool   `json:"needsCode,omitempty"`
	MaySignIn bool   `json:"maySignIn,omitempty"`
	SignedIn  bool   `json:"signedIn,omitempty"`
	Teacher   bool   `json:"teacher,omitempty"`
}

func (l *Listener) answer(w http.ResponseWriter, s standing, refusal error) {
	s.Version = l.pages.version
	w.Header().Set("Content-Type", "application/json")
	if refusal != nil {
		s.Refusal = text.Sentence(refusal.Error())
		w.WriteHeader(http.StatusForbidden)
	}
	_ = json.NewEncoder(w).Encode(s) // a browser that has gone needs no answer
}

// enter comes before each WebSocket, which can neither be sure of setting a cookie nor say why it was refused.
func (l *Listener) enter(w http.ResponseWriter, r *http.Request) {
	if cookieOf(r, browserCookie) == "" {
		l.setCookie(w, r, browserCookie, rand.Text(), 0)
	}
	client, err := l.forRequest(r)
	if err != nil {
		l.answer(w, standing{}, err)
		return
	}
	v, signedIn, err := visitOf(client.Life, client, r)
	switch {
	case errors.Is(err, server.ErrNeedsCode):
		l.answer(w, standing{NeedsCode: true, MaySignIn: true}, nil)
		return
	case err != nil:
		l.answer(w, standing{SignedIn: signedIn}, err)
		return
	}
	defer v.Close()
	if returnCode := v.Account.ReturnCode(); returnCode != "" && !signedIn {
		l.setCookie(w, r, guestCookie, passcode.Read(returnCode), guestLife)
	}
	l.answer(w, standing{MaySignIn: v.MaySignIn(), SignedIn: signedIn, Teacher: v.Account.Identity().Teacher()}, nil)
}

func (l *Listener) signIn(w http.ResponseWriter, r *http.Request) {
	typed := r.PostFormValue("code")
	client, err := l.forRequest(r)
	if passcode.Read(typed) == "" {
		err = session.ErrNoCode
	}
	if err != nil {
		l.answer(w, standing{}, err)
		return
	}
	// The cookie is new, so that one which somebody had copied from this browser gets them nothing.
	cookie := rand.Text()
	client.RememberIn(model.TokenOf(cookie))
	v, err := client.Visit(client.Life, session.Credentials{Code: typed})
	if err == nil {
		v.Close()
		l.server.Services.SignOut(r.Context(), model.TokenOf(cookieOf(r, browserCookie)))
		l.setCookie(w, r, browserCookie, cookie, 0)
	}
	l.answer(w, standing{SignedIn: err == nil}, err)
}

func (l *Listener) signOut(w http.ResponseWriter, r *http.Request) {
	l.server.Services.SignOut(r.Context(), model.TokenOf(cookieOf(r, browserCookie)))
	l.setCookie(w, r, browserCookie, rand.Text(), 0)
	l.answer(w, standing{}, nil)
}
