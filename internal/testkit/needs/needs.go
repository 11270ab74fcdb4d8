// Package needs finds what a test needs beyond Go, and skips the test aloud if that is missing.
package needs

import (
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"
)

// Program returns the path of a program that goes by any of some names. What says what to install.
func Program(t testing.TB, what string, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	skip(t, what)
	return ""
}

// File returns the text of a file. What says how to get it.
func File(t testing.TB, what, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		skip(t, what)
	}
	return string(data)
}

var announced sync.Map

// skip fails in CI, which installs everything.
func skip(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal("this test needs", what)
	}
	if _, wasSaid := announced.LoadOrStore(what, true); !wasSaid {
		announce("skipped: the tests that need " + what)
	}
	t.Skip("this test needs", what)
}

// announce writes past the go command, which hides all that a passing package prints unless it is given -v.
// It writes where that command's own errors go or, on a system without /proc, to the terminal.
func announce(line string) {
	for _, path := range []string{fmt.Sprintf("/proc/%d/fd/2", os.Getppid()), "/dev/tty"} {
		if out, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0); err == nil {
			_, _ = fmt.Fprintln(out, line) // the skip itself is still reported
			_ = out.Close()
			return
		}
	}
}
