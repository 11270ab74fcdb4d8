package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/store"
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
	switch xdg := os.Getenv("XDG_DATA_HOME"); {
	case filepath.IsAbs(xdg):
		return xdg, nil
	case runtime.GOOS == "windows":
		return os.UserCacheDir() // LocalAppData: SQLite must stay off roaming profiles
	case runtime.GOOS == "darwin":
		return os.UserConfigDir() // Application Support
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

// saving says what a command does when the store cannot be opened.
type saving bool

const (
	needsStore   saving = true
	mayBeUnsaved saving = false
)

func (a *app) withSession(need saving, work func(*match.Session) error) error {
	s, err := a.openStore()
	switch {
	case err != nil && need == needsStore:
		return failed(err)
	case err != nil:
		return failed(work(match.Unsaved(err)))
	}
	// Every move is committed by now, so a failed close loses nothing.
	defer func() { _ = s.Close() }()
	session := match.NewHall(s, match.Limits{}).Local()
	defer session.Close()
	return failed(work(session))
}
