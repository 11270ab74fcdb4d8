// Package longrun keeps `go test ./...` quick. Tests play their full numbers of simulated games,
// start browsers and Wine, and kill servers over and over only if RECESS_LONG_TESTS is set, as it is in CI.
package longrun

import (
	"os"
	"testing"
)

const variable = "RECESS_LONG_TESTS"

// Count picks how often a test repeats itself.
func Count(quick, long int) int {
	if os.Getenv(variable) == "" {
		return quick
	}
	return long
}

// Only skips a slow test, unless this is a long run.
func Only(t testing.TB) {
	t.Helper()
	if os.Getenv(variable) == "" {
		t.Skip("this test is slow; set " + variable + "=1 to run it")
	}
}
