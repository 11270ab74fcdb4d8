package web

import (
	"net/http"

	"github.com/recess/recess/internal/crash"
)

// loggingPanics logs a handler's panic as an error, where net/http would report it among clients' broken handshakes.
// It then breaks the connection, so that half of a download cannot pass for the whole.
func (l *Listener) loggingPanics(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if crash.Guard(l.server.Log.With("remote", r.RemoteAddr), func() { next.ServeHTTP(w, r) }) {
			panic(http.ErrAbortHandler)
		}
	})
}
