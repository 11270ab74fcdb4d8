package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/server"
	"github.com/recess/recess/internal/server/sshd"
	"github.com/recess/recess/internal/store"
)

// usualHostKey is where in the data folder the host key is, unless --host-key says otherwise.
var usualHostKey = filepath.Join("ssh", "host_ed25519")

// serverGCPercent trades memory for CPU. Each collection reads every player's
// goroutines, which at Go's usual 100 takes a sixth of a busy server's time.
const serverGCPercent = 250

// hosting is the flags of serve.
type hosting struct {
	listen string
	kits   []string
	server server.Config
	ssh    sshd.Config
}

func (a *app) serve() *cobra.Command {
	command := &cobra.Command{Use: "serve", Short: "Host the games over SSH", Args: cobra.NoArgs}
	h := &hosting{server: server.Config{Log: slog.New(slog.NewJSONHandler(os.Stderr, nil))}}
	flags := command.Flags()
	flags.StringVar(&h.listen, "listen", "127.0.0.1:23234", "the `ADDRESS` to listen on; :23234 lets other machines in")
	flags.StringArrayVar(&h.kits, "kit", nil, "offer this kit `FILE` too (repeat for more)")
	flags.StringVar(&h.ssh.AuthorizedKeys, "authorized-keys", "", "let in only the keys in this `FILE`, and no guests")
	flags.StringVar(&h.ssh.HostKey, "host-key", "", "the host key's `FILE`, made if need be (default: one in the data folder)")
	h.server.Limits.Bind(flags)

	command.RunE = func(*cobra.Command, []string) error {
		if err := h.readFlags(); err != nil {
			return err
		}
		folder, err := a.dataFolder()
		if err != nil {
			return failed(err)
		}
		h.ssh.HostKey = cmp.Or(h.ssh.HostKey, filepath.Join(folder, usualHostKey))
		return a.withStore(writesStore, func(s *store.Store) error { return h.run(command.Context(), s) })
	}
	return command
}

func (h *hosting) readFlags() error {
	if _, _, err := net.SplitHostPort(h.listen); err != nil {
		return fmt.Errorf("--listen is HOST:PORT or :PORT, not %q", h.listen)
	}
	if err := h.server.Limits.Check(); err != nil {
		return err
	}
	for _, path := range h.kits {
		kit, err := catalog.LoadKit(path)
		if err != nil {
			return err
		}
		h.server.Kits = append(h.server.Kits, kit)
	}
	return nil
}

func (h *hosting) run(ctx context.Context, s *store.Store) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(serverGCPercent)
	}
	if warning := s.Warning(); warning != "" {
		h.server.Log.Warn(warning)
	}
	srv, err := server.New(ctx, s, h.server)
	if err != nil {
		return err
	}
	ssh, err := sshd.New(srv, h.ssh)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", h.listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	onSignal(ctx, catchSignals(), stop)
	if err := printLines(invitation(listener.Addr().(*net.TCPAddr), ssh.Fingerprint())...); err != nil {
		return err
	}
	return srv.Run(func() error { return ssh.Accept(ctx, listener) })
}

func invitation(address *net.TCPAddr, fingerprint string) []string {
	name := address.IP.String()
	if hostname, err := os.Hostname(); address.IP.IsUnspecified() && err == nil {
		name = hostname
	}
	lines := []string{"Recess is open. To play:", "", fmt.Sprintf("  ssh -p %d %s", address.Port, name), "", "Host key: " + fingerprint}
	if address.IP.IsLoopback() {
		lines = append(lines, fmt.Sprintf("Only this machine can connect. To let others in, add --listen :%d", address.Port))
	}
	return lines
}
