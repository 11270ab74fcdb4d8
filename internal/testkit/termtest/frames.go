package termtest

import (
	"bufio"
	"bytes"
	"io"
	"math"

	"github.com/charmbracelet/x/ansi"
)

// A program puts these around a frame when its terminal has synchronized output.
const (
	frameStart = ansi.SetModeSynchronizedOutput
	frameEnd   = ansi.ResetModeSynchronizedOutput
)

// scanWholeFrames reads a program's output in pieces that never stop inside a frame.
// A pty delivers a large frame in several reads, and a test that looked between
// two of them would see the new top of the screen above the old bottom.
func scanWholeFrames(output io.Reader) *bufio.Scanner {
	scanner := bufio.NewScanner(output)
	scanner.Buffer(nil, math.MaxInt)
	scanner.Split(func(unread []byte, ended bool) (int, []byte, error) {
		ready := unread
		if !ended {
			ready = withoutOpenFrame(unread)
		}
		if len(ready) == 0 {
			return 0, nil, nil
		}
		return len(ready), ready, nil
	})
	return scanner
}

// withoutOpenFrame cuts off a frame that has started and not ended, even if only part of its start has come.
func withoutOpenFrame(output []byte) []byte {
	start := bytes.LastIndex(output, []byte(frameStart))
	if start > bytes.LastIndex(output, []byte(frameEnd)) {
		return output[:start]
	}
	escape := bytes.LastIndexByte(output, ansi.ESC)
	if escape >= 0 && bytes.HasPrefix([]byte(frameStart), output[escape:]) {
		return output[:escape]
	}
	return output
}
