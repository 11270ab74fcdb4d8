package cli

import (
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/recess/recess/internal/server"
	"github.com/recess/recess/internal/store"
)

func (a *app) serve() *cobra.Command {
	command := &cobra.Command{Use: "serve", Short: "Host the games over SSH", Args: cobra.NoArgs}
	config := server.Config{Log: slog.New(slog.NewJSONHandler(os.Stderr, nil))}
	flags := command.Flags()
	listen := flags.String("listen", "127.0.0.1:23234", "the `ADDRESS` to listen on; :23234 lets other machines in")
	kits := flags.StringArray("kit", nil, "offer this kit `FILE` too (repeat for more)")
	flags.StringVar(&config.AuthorizedKeys, "authorized-keys", "", "let in only the keys in this `FILE`, and no guests")
	config.Limits.Bind(flags)

	command.RunE = func(*cobra.Command, []string) (err error) {
		if _, _, err := net.SplitHostPort(*listen); err != nil {
			return fmt.Errorf("--listen is HOST:PORT or :PORT, not %q", *listen)
		}
		if err := config.Limits.Check(); err != nil {
			return err
		}
		for _, path := range *kits {
			kit, err := loadKit(path)
			if err != nil {
				return err
			}
			config.Kits = append(config.Kits, kit)
		}
		if config.Folder, err = a.dataFolder(); err != nil {
			return failed(err)
		}
		return a.withStore(func(s *store.Store) error { return host(command, s, config, *listen) })
	}
	return command
}

func host(command *cobra.Command, s *store.Store, config server.Config, address string) error {
	srv, err := server.New(s, config)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := printLines(invitation(listener.Addr().(*net.TCPAddr), srv.Fingerprint())...); err != nil {
		return err
	}
	return srv.Serve(ctx, listener)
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
