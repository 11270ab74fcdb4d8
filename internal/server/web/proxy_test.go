package web

import (
	"context"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/recess/recess/internal/testkit/must"
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func TestOnlyANamedProxyIsBelieved(t *testing.T) {
	forwarded := []string{"X-Forwarded-For", "192.0.2.1, 192.0.2.2", "X-Forwarded-Proto", "https"}
	for network, believed := range map[string]bool{"127.0.0.1/32": true, "192.0.2.0/24": false} {
		config := Config{Proxies: []netip.Prefix{netip.MustParsePrefix(network)}}
		wantCookies(t, serve(t, config).ask("POST", "/enter", "", forwarded...), believed)

		request := httptest.NewRequest("GET", "/", nil)
		request.RemoteAddr = "127.0.0.1:5"
		request.Header.Set(forwarded[0], forwarded[1])
		want := map[bool]string{true: "192.0.2.2:0", false: request.RemoteAddr}[believed]
		if got := must.Get(New(nil, config)).addressOf(request).String(); got != want {
			t.Errorf("behind %s the client is %s", network, got)
		}
	}
}

func TestCookiesAreSecureUnderAnHTTPSAddressWhateverTheProxySays(t *testing.T) {
	h := serve(t, Config{Proxies: loopback, Public: &url.URL{Scheme: "https", Host: "recess.example"}})
	wantCookies(t, h.ask("POST", "/enter", "", "X-Forwarded-Proto", "http"), true)
}

func TestWhatAProxyLeavesOutIsLoggedOnce(t *testing.T) {
	for warning, c := range map[string]struct {
		proxies             []netip.Prefix
		path, header, value string
	}{
		unknownHost:  {nil, "/", "Host", "recess.example"},
		otherOrigin:  {loopback, "/play", "Origin", "https://recess.example"},
		notForwarded: {loopback, "/", "X-Forwarded-Proto", "https"},
		notUpgraded:  {nil, "/play", "Connection", "close"},
	} {
		h := serve(t, Config{Proxies: c.proxies})
		h.ask("GET", c.path, "", c.header, c.value)
		h.ask("GET", c.path, "", c.header, c.value)
		if log := h.stop(); strings.Count(log, warning) != 1 {
			t.Errorf("%q should be once in:\n%s", warning, log)
		}
	}
}

func TestTheServerPingsAPageThatSaysNothing(t *testing.T) {
	t.Parallel()
	h := serve(t, Config{PingEvery: time.Millisecond})
	listening, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	pings := 0
	conn, _, err := websocket.Dial(listening, h.url+"/play", &websocket.DialOptions{OnPingReceived: func(context.Context, []byte) bool {
		pings++
		if pings == 3 {
			stop()
		}
		return true
	}})
	must.Do(err)
	conn.SetReadLimit(-1)
	h.send(conn, `{"size":[80,24]}`)
	for err == nil {
		_, _, err = conn.Read(listening)
	}
	if pings < 3 {
		t.Errorf("after %d pings: %v", pings, err)
	}
}
