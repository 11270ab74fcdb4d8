package sshd

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/termtest"
)

func TestLeavingAtOnceWaitsForTheTerminalsAnswers(t *testing.T) {
	t.Parallel()
	session := must.Get(serve(t).dial("a").NewSession())
	screen := must.Get(session.StdoutPipe())
	keyboard := must.Get(session.StdinPipe())
	must.Do(session.RequestPty("xterm", 24, 80, nil))
	must.Do(session.Shell())
	must.Get(io.WriteString(keyboard, "q"))
	var seen []byte
	for chunk := make([]byte, 4096); !bytes.Contains(seen, []byte(ansi.ShowCursor)); {
		seen = append(seen, chunk[:must.Get(screen.Read(chunk))]...)
	}
	// A request is answered only while the session is open, and so still taking our input.
	if _, err := session.SendRequest("keepalive@openssh.com", true, nil); err != nil {
		t.Fatalf("the session ended before its questions were answered: %v", err)
	}
	must.Get(io.WriteString(keyboard, "\x1b]11;rgb:0000/0000/0000\a\x1b[?62c"))
	must.Do(session.Wait())
}

func TestTheBytesSuitEveryTerminalAndHost(t *testing.T) {
	t.Parallel()
	h := serve(t)
	w := h.openOn(h.dial("a"), tty{term: "xterm-256color", w: 80, h: 24, env: []string{"TERM_PROGRAM=Apple_Terminal"}}, "castle")
	w.See("round 1")
	w.Type(termtest.Enter)
	w.See("round 2")
	for unwanted, what := range map[string]string{"$p": "a mode query", "\n": "a newline", "38;2;": "true colour"} {
		if strings.Contains(w.Raw(), unwanted) {
			t.Errorf("sent %s", what)
		}
	}
	w.Type("q")
	w.See("status 0")
	if !w.Restored() || !strings.Contains(w.Raw(), ansi.SetModeAutoWrap) {
		t.Error("the terminal is still the game's")
	}
}

func TestAWindowChangeToNothingIsIgnored(t *testing.T) {
	t.Parallel()
	h := serve(t)
	w := h.openOn(h.dial("a"), tty{term: "xterm", w: 100, h: 30}, "marbles")
	w.See("▸ Heap 1")
	for _, size := range [][2]int{{0, 0}, {30, 0}} {
		must.Do(w.session.WindowChange(size[0], size[1]))
	}
	must.Get(w.session.SendRequest("keepalive@openssh.com", true, nil)) // requests are handled in order
	w.Type("j")
	w.Match(`(?s)^ Subtract a Square {57}You vs Robin · your move.*▸ Heap 2`)
}

func TestCtrlLRedrawsAndSettingsOffersASCII(t *testing.T) {
	t.Parallel()
	h := serve(t)
	w := h.open(h.dial("a"), "")
	w.See("Together")
	w.Scribble("\x1b[2;1HNOISE")
	w.See("NOISE")
	w.Type("\x0c")
	w.Until("a clean screen", func(screen string, _ bool) bool {
		return strings.Contains(screen, "Together") && !strings.Contains(screen, "NOISE")
	})

	w.Type("k", termtest.Enter, "k", termtest.Enter)
	w.See("Drawing")
	w.Type(termtest.Down, termtest.Down, termtest.Down, termtest.Right, termtest.Esc)
	w.See("> Settings")
	w.Type("q")
	w.See("status 0")
	h.open(h.dial("a"), "marbles").See("> Heap 1")
}

func TestClicksWorkRemotelyAndTheMouseIsGivenBack(t *testing.T) {
	t.Parallel()
	h := serve(t)
	w := h.open(h.dial("a"), "castle")
	w.Click("2 spade")
	w.Click("▸ 2 spade")
	w.See("round 2", "spade +")
	w.Type("q")
	w.See("status 0")
	taken := strings.LastIndex(w.Raw(), ansi.SetModeMouseNormal)
	if taken < 0 || strings.LastIndex(w.Raw(), ansi.ResetModeMouseNormal) < taken {
		t.Error("the mouse should be asked for, and then released")
	}
}
