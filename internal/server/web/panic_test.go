package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/recess/recess/internal/testkit/disktest"
	"github.com/recess/recess/internal/testkit/must"
)

const loggedPanic = "level=ERROR msg=panic remote=127.0.0.1:"

func TestAPanicIsLoggedAndEndsOnlyItsOwnWindow(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ hello, then string }{
		"a screen's command": {`{"size":[80,24]}`, `{"window":{"trail":["history"]}}`},
		"plain mode":         {`{"plain":true}`, `{"line":"history"}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := serve(t, Config{})
			bystander := h.play()
			conn := must.Get(h.dial())
			h.send(conn, c.hello)
			h.hear(conn, "Sandcastles")
			h.disk.SetReads(disktest.Panics)
			h.send(conn, c.then)
			h.hear(conn, "Something went wrong on the server")
			h.disk.SetReads(disktest.None)
			h.send(bystander, `{"key":"Enter"}`)
			h.hear(bystander, `"title":"Subtract a Square"`)
			_ = conn.CloseNow()
			_ = bystander.CloseNow()
			if log := h.stop(); !strings.Contains(log, loggedPanic) {
				t.Errorf("the log:\n%s", log)
			}
		})
	}
}

func TestAPanicInARequestIsLoggedAndGivesNoAnswer(t *testing.T) {
	t.Parallel()
	h := serve(t, Config{})
	h.ask("POST", "/enter", "")
	h.disk.SetReads(disktest.Panics)
	response, err := h.client.Do(must.Get(http.NewRequestWithContext(t.Context(), "POST", h.url+"/enter", nil)))
	if err == nil {
		_ = response.Body.Close()
		t.Errorf("the answer was %s", response.Status)
	}
	h.disk.SetReads(disktest.None)
	if log := h.stop(); !strings.Contains(log, loggedPanic) {
		t.Errorf("the log:\n%s", log)
	}
}
