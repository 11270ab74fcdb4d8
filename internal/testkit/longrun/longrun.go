// Package longrun keeps `go test ./...` quick. Tests play their full numbers of simulated games,
// start browsers and Wine, and kill servers over and over only if RECESS_LONG_TESTS is set, as it is in CI.
package longrun

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"testing"

	"github.com/recess/recess/internal/testkit/must"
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

// Overlap has a quick run do several parallel tests on each core. Call it in the TestMain of a package whose tests mostly wait for real clocks.
func Overlap() {
	const testsEachCore = 4
	if !IsOn() {
		must.Do(flag.Set("test.parallel", fmt.Sprint(testsEachCore*runtime.GOMAXPROCS(0)))) // the command line is read later, and wins
	}
}
