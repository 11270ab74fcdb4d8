package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/server"
	"github.com/recess/recess/internal/session"
)

// socket is one page's WebSocket, and so one window.
type socket struct {
	limits *server.Limits
	conn   *websocket.Conn
	client *server.Client
	// ready is closed once conn is set, or never will be.
	ready chan struct{}
	// connected ends when the socket is closed, and life shortly before, with the reason.
	connected, life context.Context
	end             context.CancelCauseFunc

	visit *session.Visit
	// told and toldRoute are what the page knows of the visit.
	told      *session.Visit
	toldRoute route.Route
}

// Close is how the server ends a client that does not go.
func (s *socket) Close() error {
	<-s.ready
	if s.conn == nil {
		return nil
	}
	return s.conn.CloseNow()
}

// play runs one window to its end, and tells the page why it ended.
func (l *Listener) play(w http.ResponseWriter, r *http.Request) {
	connected, disconnect := context.WithCancel(context.Background())
	defer disconnect()
	s := &socket{limits: &l.server.Limits, connected: connected, ready: make(chan struct{})}
	err := l.accept(s, w, r)
	close(s.ready)
	if err != nil {
		return
	}
	defer func() { _ = s.conn.CloseNow() }() // the page has been told all that there is to tell
	defer s.end(server.ErrHungUp)

	began := time.Now()
	reason := s.run(r)
	if s.visit != nil {
		s.visit.Close()
	}
	if cause := context.Cause(s.life); cause != nil {
		reason = cause
	}
	s.client.Log.Info("browser left", "seconds", int(time.Since(began).Seconds()), "reason", server.ForLog(reason))
	s.sayFarewell(reason)
}

func (l *Listener) accept(s *socket, w http.ResponseWriter, r *http.Request) (err error) {
	s.client, err = l.admit(s.connected, r, s)
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return err
	}
	if s.client.NeedsCode() && cookieOf(r, browserCookie) == "" {
		http.Error(w, server.ErrNeedsCode.Error(), http.StatusForbidden)
		return server.ErrNeedsCode
	}
	s.life, s.end = context.WithCancelCause(s.client.Life)
	countControl := func(_ context.Context, payload []byte) { s.count(s.client.Sent(len(payload) + 1)) }
	s.conn, err = websocket.Accept(w, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true, // the origin of every request has been checked already
		OnPongReceived:     countControl,
		OnPingReceived: func(ctx context.Context, payload []byte) bool {
			countControl(ctx, payload)
			return s.life.Err() == nil
		},
	})
	if err != nil {
		s.end(err)
		return err
	}
	s.conn.SetReadLimit(longestMessage)
	return nil
}

// count ends the window if its input has been refused.
func (s *socket) count(refusal error) {
	if refusal != nil {
		s.end(refusal)
	}
}

func (s *socket) run(r *http.Request) error {
	greeting, cancel := context.WithTimeout(s.life, min(requestTime, s.limits.Handshake))
	hello, err := s.read(greeting)
	cancel()
	if err != nil {
		return err
	}
	s.visit, _, err = visitOf(s.life, s.client, r)
	if err != nil {
		return err
	}
	s.told = s.visit
	s.client.Log.Info("browser came", "player", s.visit.Account.Profile().ID)
	goBackTo(s.visit, hello.Place)
	if hello.Plain {
		return s.runPlain()
	}
	return s.runScreen(hello)
}

// goBackTo has the visit begin where the page was, or at its usual start if that place is no longer there.
func goBackTo(v *session.Visit, place string) {
	to, err := route.Parse(strings.Fields(place))
	if err != nil || v.OpenWith(to) != nil {
		v.OpenUsual()
	}
}

func (s *socket) read(ctx context.Context) (message, error) {
	_, data, err := s.conn.Read(ctx)
	if err != nil {
		return message{}, server.ErrHungUp
	}
	return readMessage(data)
}

// listen passes the page's messages on until the window ends, and then ends it.
func (s *socket) listen(take func(message)) {
	for {
		m, err := s.read(s.connected)
		switch {
		case err != nil:
			s.count(err)
			return
		case m.Ping:
			s.count(s.client.Sent(m.cost()))
			s.write([]byte(`{}`))
		default:
			s.count(s.client.Typed(m.cost()))
		}
		if s.life.Err() != nil {
			return
		}
		take(m)
	}
}

// write waits for a slow page, which holds nobody else up.
func (s *socket) write(data []byte) {
	if err := s.conn.Write(s.connected, websocket.MessageText, data); err != nil {
		s.end(server.ErrHungUp)
	}
}

// send adds whatever the page does not yet know of its visit to an object that has been begun, and ends that.
func (s *socket) send(out []byte) []byte {
	latest := s.visit.Latest()
	if at := latest.Route(); at != s.toldRoute {
		out = appendString(append(out, `,"place":`...), at.String())
		s.toldRoute = at
	}
	if latest != s.told {
		out = append(out, `,"signedIn":true`...)
		s.told = latest
	}
	out = append(out, '}')
	s.write(out)
	return out
}

// farewell is the last that a page hears.
type farewell struct {
	Ended string `json:"ended"`
	// Again means that the page is to come back by itself.
	Again bool `json:"again"`
}

func (s *socket) sayFarewell(reason error) {
	if errors.Is(reason, server.ErrHungUp) {
		return
	}
	trouble := server.Farewell(s.visit, reason).Trouble
	if trouble == nil {
		trouble = []string{"See you next time."}
	}
	again := errors.Is(reason, server.ErrStopping) || errors.Is(reason, session.ErrSignedOut) || errors.Is(reason, model.Dismissals[model.Merged])
	data, _ := json.Marshal(farewell{strings.Join(trouble, " "), again}) // it is only text
	s.end(reason)
	stuck := time.AfterFunc(requestTime, func() { _ = s.conn.CloseNow() })
	defer stuck.Stop()
	s.write(data)
	_ = s.conn.Close(websocket.StatusNormalClosure, "") // it is closed whatever the page answers
}
