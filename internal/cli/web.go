package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"

	"github.com/spf13/pflag"

	"github.com/recess/recess/internal/server"
	"github.com/recess/recess/internal/server/web"
)

// webHosting is the flags of serve that are about browsers.
type webHosting struct {
	address, public string
	proxies         []string
	config          web.Config
}

func (h *webHosting) bind(flags *pflag.FlagSet) {
	flags.StringVar(&h.address, "web", "", "serve browsers too, on this `ADDRESS`, such as 127.0.0.1:8080")
	flags.StringVar(&h.config.Cert, "tls-cert", "", "serve browsers by TLS, with the certificate in this `FILE`")
	flags.StringVar(&h.config.Key, "tls-key", "", "the `FILE` of that certificate's key")
	flags.StringSliceVar(&h.proxies, "trusted-proxy", nil, "believe X-Forwarded-For and X-Forwarded-Proto from this `ADDRESS` or network")
	flags.StringVar(&h.public, "web-url", "", "the `URL` that players use, for the slips and the desk (default: this machine's name)")
}

func (h *webHosting) readFlags() error {
	if h.address == "" {
		if h.config.Cert+h.config.Key+h.public != "" || h.proxies != nil {
			return errors.New("--tls-cert, --tls-key, --trusted-proxy and --web-url are about browsers, so they need --web")
		}
		return nil
	}
	if _, _, err := net.SplitHostPort(h.address); err != nil {
		return fmt.Errorf("--web is HOST:PORT or :PORT, not %q", h.address)
	}
	if (h.config.Cert == "") != (h.config.Key == "") {
		return errors.New("give both --tls-cert and --tls-key, or neither")
	}
	for _, proxy := range h.proxies {
		network, err := netip.ParsePrefix(proxy)
		if one, notOne := netip.ParseAddr(proxy); notOne == nil {
			network, err = one.Unmap().Prefix(one.Unmap().BitLen())
		}
		if err != nil {
			return fmt.Errorf("--trusted-proxy is an address such as 127.0.0.1, or a network such as 10.0.0.0/8, not %q", proxy)
		}
		h.config.Proxies = append(h.config.Proxies, network)
	}
	return h.readPublic()
}

func (h *webHosting) readPublic() error {
	if h.public == "" {
		return nil
	}
	public, err := url.Parse(h.public)
	if err != nil || public.Host == "" || public.Scheme != "http" && public.Scheme != "https" {
		return fmt.Errorf("--web-url is like https://recess.example.org, not %q", h.public)
	}
	h.config.Public = public
	return nil
}

// browsers is the way in for them. With no --web it has no URL, and takes nobody.
type browsers struct {
	url string
	// accept takes connections until the context ends.
	accept func(context.Context) error
}

func (h *webHosting) listen(srv *server.Server) (browsers, error) {
	if h.address == "" {
		return browsers{accept: func(ctx context.Context) error {
			<-ctx.Done()
			return nil
		}}, nil
	}
	way, err := web.New(srv, h.config)
	if err != nil {
		return browsers{}, err
	}
	listener, err := net.Listen("tcp", h.address)
	if err != nil {
		return browsers{}, fmt.Errorf("%w; choose another address with --web", err)
	}
	address := listener.Addr().(*net.TCPAddr)
	if warning := way.Warning(address); warning != "" {
		srv.Log.Warn(warning)
	}
	public := &url.URL{Scheme: "http", Host: net.JoinHostPort(nameOf(address), strconv.Itoa(address.Port))}
	if h.config.Cert != "" {
		public.Scheme = "https"
	}
	if h.config.Public != nil {
		public = h.config.Public
	}
	return browsers{public.String(), func(ctx context.Context) error { return way.Accept(ctx, listener) }}, nil
}
