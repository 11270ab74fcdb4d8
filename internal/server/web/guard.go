package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

const (
	longestBody = 1 << 10
	// policy lets the page load and reach nothing but what this server sends, and write no markup from text.
	policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; " +
		"base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

// guarded is what holds for every request.
func (l *Listener) guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		r.Body = http.MaxBytesReader(w, r.Body, longestBody)
		switch {
		case l.config.KeysOnly:
			http.Error(w, "This server is private. It lets in only some SSH keys, and no browser.", http.StatusForbidden)
		case !l.knowsHost(r.Host):
			http.Error(w, "This server answers only to localhost. Behind a proxy, give it --trusted-proxy or --web-url.", http.StatusForbidden)
		case !l.isOwnOrigin(r):
			http.Error(w, "That request came from another site.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knowsHost keeps out a site that has pointed its own name at this machine, to reach a server that is only for it.
func (l *Listener) knowsHost(host string) bool {
	if !l.onLoopback || len(l.config.Proxies) > 0 || l.isPublicHost(host) {
		return true
	}
	name := (&url.URL{Host: host}).Hostname()
	address, _ := netip.ParseAddr(name)
	return address.IsLoopback() || strings.EqualFold(name, "localhost")
}

func (l *Listener) isPublicHost(host string) bool {
	return l.config.Public != nil && strings.EqualFold(host, l.config.Public.Host)
}

// isOwnOrigin lets a request with no origin pass. A browser gives one with every WebSocket and POST, and no other client has a player's cookies.
func (l *Listener) isOwnOrigin(r *http.Request) bool {
	given := r.Header.Get("Origin")
	origin, err := url.Parse(given)
	if given == "" || err != nil {
		return given == ""
	}
	downgraded := l.isSecure(r) && origin.Scheme != "https"
	return !downgraded && origin.Host != "" && (strings.EqualFold(origin.Host, r.Host) || l.isPublicHost(origin.Host))
}

func (l *Listener) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(l.config.Proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address.Unmap()) })
}

func peerOf(r *http.Request) netip.AddrPort {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // the server has set it
	return peer
}

// addressOf returns the client's address. Each proxy appends the address that it heard from.
// The client's address is the last that is not a proxy's address, and any before that may be forged.
func (l *Listener) addressOf(r *http.Request) net.Addr {
	peer := peerOf(r)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		before, err := netip.ParseAddr((&url.URL{Host: strings.TrimSpace(hop)}).Hostname())
		if whole, wholeErr := netip.ParseAddr(strings.TrimSpace(hop)); wholeErr == nil { // IPv6 with no brackets
			before, err = whole, nil
		}
		if err != nil || !l.isProxy(peer.Addr()) {
			break
		}
		peer = netip.AddrPortFrom(before.Unmap(), 0)
	}
	return net.TCPAddrFromAddrPort(peer)
}

// isSecure reports whether the browser is using TLS.
func (l *Listener) isSecure(r *http.Request) bool {
	saysProxy := l.isProxy(peerOf(r).Addr()) && strings.EqualFold(r.Header.Get("X-Forwarded-Proto"), "https")
	return r.TLS != nil || saysProxy || l.isPublicHost(r.Host) && l.config.Public.Scheme == "https"
}
