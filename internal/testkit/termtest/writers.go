package termtest

import (
	"io"
	"strings"
	"sync"
)

// lockedWriter lets the test and the emulator both type.
type lockedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.to.Write(p)
}

// Newlines ends each line as a terminal's driver does, for output that goes through no pty.
type Newlines struct{ io.Writer }

func (n Newlines) Write(p []byte) (int, error) {
	_, err := io.WriteString(n.Writer, strings.ReplaceAll(string(p), "\n", "\r\n"))
	return len(p), err
}
