package browsertest

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"regexp"
	"syscall"
	"testing"

	"github.com/recess/recess/internal/testkit/must"
)

// This file has what the two WebDriver protocols share: Firefox speaks BiDi, and WebKit the classic one.

// pointerActions is one click.
type pointerActions struct {
	Type    string          `json:"type"`
	ID      string          `json:"id"`
	Actions []pointerAction `json:"actions"`
}

type pointerAction struct {
	Type   string `json:"type"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Button int    `json:"button"`
}

func clickAt(x, y float64) []pointerActions {
	steps := []pointerAction{{Type: "pointerMove", X: int(x), Y: int(y)}, {Type: "pointerDown"}, {Type: "pointerUp"}}
	return []pointerActions{{Type: "pointer", ID: "mouse", Actions: steps}}
}

// start runs a program until the test ends.
func start(t testing.TB, program *exec.Cmd) {
	must.Do(program.Start())
	t.Cleanup(func() {
		_ = program.Process.Signal(syscall.SIGTERM) // it may have gone already
		_ = program.Wait()
	})
}

// startAndRead starts a program, and returns the first group of a pattern in what it prints.
func startAndRead(t testing.TB, program *exec.Cmd, pattern string) string {
	printed, output, err := os.Pipe()
	must.Do(err)
	program.Stdout = output
	program.Stderr = output
	start(t, program)
	must.Do(output.Close())
	wanted := regexp.MustCompile(pattern)
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if groups := wanted.FindStringSubmatch(lines.Text()); groups != nil {
			go func() { _, _ = io.Copy(io.Discard, printed) }()
			return groups[1]
		}
	}
	t.Fatalf("%s ended before it printed %s", program.Path, pattern)
	return ""
}
