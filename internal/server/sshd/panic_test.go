package sshd

import (
	"testing"
)

func TestAMouseReportWithAnEightBitStartIsIgnored(t *testing.T) {
	t.Parallel()
	h := serve(t)
	w := h.open(h.dial("a"), "marbles")
	w.See("▸ Heap 1")
	w.Type("\x1bO>\x9bM_R|")
	// A request is answered after the input before it has come.
	if _, err := w.session.SendRequest("keepalive@openssh.com", true, nil); err != nil {
		t.Fatal(err)
	}
	w.Type("j")
	w.See("▸ Heap 2")
}
