// Package longrun keeps `go test ./...` quick. Tests play their full numbers of
// simulated games only if RECESS_LONG_TESTS is set, as it is in CI.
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

// Only skips a test that shows nothing unless it plays very many games.
func Only(t *testing.T) {
	t.Helper()
	if os.Getenv(variable) == "" {
		t.Skip("set " + variable + "=1 to play this many games")
	}
}
