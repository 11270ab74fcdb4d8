package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pkg/browser"
)

// This file is for somebody who has never typed a path.

// Keep saves a new file where its owner will find it, and has the system open it. It replaces nothing, and returns the path.
func Keep(name string, data []byte) (string, error) {
	folder, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(filepath.Join(folder, "Documents")); err == nil && info.IsDir() {
		folder = filepath.Join(folder, "Documents")
	}
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, name)
	ending := filepath.Ext(name)
	path := filepath.Join(folder, name)
	err = Create(path, data)
	for number := 2; errors.Is(err, fs.ErrExist); number++ {
		path = filepath.Join(folder, fmt.Sprint(strings.TrimSuffix(name, ending), " ", number, ending))
		err = Create(path, data)
	}
	if err != nil {
		return "", err
	}
	go open(path)
	return path, nil
}

// silenced keeps the program that opens a file from writing over the screen.
var silenced = sync.OnceFunc(func() {
	browser.Stdout = io.Discard
	browser.Stderr = io.Discard
})

func open(path string) {
	silenced()
	_ = browser.OpenFile(path) // its owner has been told where it is
}

// Recent lists the newest files with some endings in the folders that people save to.
func Recent(most int, endings ...string) []string {
	home, _ := os.UserHomeDir()
	changed := map[string]time.Time{}
	for _, folder := range []string{"Downloads", "Documents", "Desktop"} {
		entries, _ := os.ReadDir(filepath.Join(home, folder)) // not everybody has all three
		for _, entry := range entries {
			isWanted := slices.Contains(endings, strings.ToLower(filepath.Ext(entry.Name()))) && !strings.HasPrefix(entry.Name(), "~$") // Excel's lock
			if info, err := entry.Info(); err == nil && isWanted && info.Mode().IsRegular() {
				changed[filepath.Join(home, folder, entry.Name())] = info.ModTime()
			}
		}
	}
	paths := slices.SortedFunc(maps.Keys(changed), func(a, b string) int { return changed[b].Compare(changed[a]) })
	return paths[:min(len(paths), most)]
}

// Dropped returns the path that a terminal has pasted for a file that was dragged onto it, which may be in quotes or have its spaces escaped.
func Dropped(pasted string) string {
	return strings.ReplaceAll(strings.Trim(strings.TrimSpace(pasted), `"'`), `\ `, " ")
}
