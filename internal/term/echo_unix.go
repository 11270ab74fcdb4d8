//go:build unix

package term

import (
	"github.com/charmbracelet/x/term"
	"golang.org/x/sys/unix"
)

func withoutEcho(state term.State) term.State {
	state.Lflag &^= unix.ECHO
	return state
}
