//go:build unix

package term

import (
	"testing"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/recess/recess/internal/testkit/must"
)

func TestEchoStaysOnOnceItIsReleased(t *testing.T) {
	master, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = tty.Close()
		_ = master.Close()
	})
	wantEcho := func(when string, want bool) {
		t.Helper()
		state := must.Get(term.GetState(tty.Fd()))
		if got := state.Lflag&unix.ECHO != 0; got != want {
			t.Errorf("%s, echo is %v", when, got)
		}
	}

	echo := must.Get(TakeEcho(tty.Fd()))
	echo.Hide(true)
	wantEcho("at a hidden prompt", false)
	echo.Hide(false)
	wantEcho("after it", true)
	echo.Hide(true)
	echo.Release()
	wantEcho("after a signal at a hidden prompt", true)
	echo.Hide(true)
	wantEcho("after a signal just before a hidden prompt", true)
}
