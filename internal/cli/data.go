package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/visit"
)

func (a *app) dataFolder() (string, error) {
	if chosen := cmp.Or(a.data, os.Getenv("RECESS_DATA")); chosen != "" {
		return chosen, nil
	}
	base, err := userDataFolder()
	if err != nil {
		return "", errors.New("there is no home folder to save in; choose one with --data or RECESS_DATA")
	}
	return filepath.Join(base, "recess"), nil
}

func userDataFolder() (string, error) {
	xdg := os.Getenv("XDG_DATA_HOME")
	switch {
	case filepath.IsAbs(xdg):
		return xdg, nil
	case runtime.GOOS == "windows":
		return os.UserCacheDir() // this is LocalAppData, as SQLite must stay off roaming profiles
	case runtime.GOOS == "darwin":
		return os.UserConfigDir() // this is Application Support
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

func (a *app) openStore() (*store.Store, error) {
	folder, err := a.dataFolder()
	if err != nil {
		return nil, err
	}
	return store.Open(folder)
}

func (a *app) withStore(work func(*store.Store) error) error {
	s, err := a.openStore()
	if err != nil {
		return failed(err)
	}
	return failed(errors.Join(work(s), s.Close()))
}

// withVisit does some work on the local player's stored games, with no front end.
func (a *app) withVisit(ctx context.Context, work func(*visit.Visit) error) error {
	return a.withStore(func(s *store.Store) error {
		v := visit.NewServices(s, visit.Config{}).Local(ctx)
		defer v.Close()
		return work(v)
	})
}
