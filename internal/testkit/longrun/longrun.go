// Package longrun keeps `go test ./...` quick. Tests play their full numbers of simulated games,
// start browsers and Wine, and kill servers over and over only if RECESS_LONG_TESTS is set, as it is in CI.
package longrun

import (
	"os"
	"testing"
)

const variable = "RECESS_LONG_TESTS"

// IsOn reports whether this is a long run.
func IsOn() bool { return os.Getenv(variable) != "" }

// Count picks how often a test repeats itself.
func Count(quick, long int) int {
	if IsOn() {
		return long
	}
	return quick
}

// Only skips a slow test, unless this is a long run.
func Only(t testing.TB) {
	t.Helper()
	if !IsOn() {
		t.Skip("this test is slow; set " + variable + "=1 to run it")
	}
}
