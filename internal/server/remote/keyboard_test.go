package remote

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
)

func describe(event uv.Event) string {
	switch event := event.(type) {
	case uv.KeyPressEvent:
		return event.String()
	case uv.PasteEvent:
		return "paste " + event.Content
	}
	return fmt.Sprintf("%T", event)
}

func TestInputReadsTheSameWhereverItIsCut(t *testing.T) {
	typed := "4\r\x1b[A\x1bOBй铲\x1b[200~q\r\x1b[A\x1b[201~\x1b]11;rgb:0000/0000/0000\x1b\\\x1b[?62c\x1b[200~far too long\x1b[201~\x7f"
	want := []string{"4", "enter", "up", "down", "й", "铲", "paste q\r\x1b[A", "uv.BackgroundColorEvent", "uv.PrimaryDeviceAttributesEvent", "remote.longPaste", "backspace"}
	synctest.Test(t, func(t *testing.T) {
		for size := 1; size <= len(typed); size++ {
			var got []string
			k := keyboard{longestPaste: eightBytes, send: func(event uv.Event) { got = append(got, describe(event)) }}
			for piece := range slices.Chunk([]byte(typed), size) {
				k.take(piece, false)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("in pieces of %d: %q", size, got)
			}
		}
	})
}

func TestEscAloneIsAKeyAfterAMoment(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := make(chan uv.Event, 1)
		k := keyboard{send: func(event uv.Event) { events <- event }}
		typed := time.Now()
		k.take([]byte("\x1b"), false)
		if got := describe(<-events); got != "esc" || time.Since(typed) != escapeWait {
			t.Errorf("got %s after %v", got, time.Since(typed))
		}
	})
}

func TestASequenceOrPasteWithNoEndIsNotKept(t *testing.T) {
	for _, start := range []string{"\x1b[200~", "\x1b]11;", "\x1b["} {
		k := keyboard{longestPaste: eightBytes, send: func(uv.Event) {}}
		k.take([]byte(start), false)
		for range 1000 {
			k.take([]byte(strings.Repeat("1", 100)), false)
		}
		k.mu.Lock()
		if kept := len(k.unread) + len(k.paste); kept > 2*longestSequence {
			t.Errorf("%q kept %d bytes", start, kept)
		}
		k.mu.Unlock()
	}
}

func FuzzKeyboard(f *testing.F) {
	f.Add("\x1b[200~a\x1b[201~\x1b[1;5A\xff\x1b[M")
	f.Fuzz(func(t *testing.T, typed string) {
		k := keyboard{longestPaste: eightBytes, send: func(uv.Event) {}}
		k.read(strings.NewReader(typed))
		k.mu.Lock()
		defer k.mu.Unlock()
		if len(k.unread) > 0 && !k.pasting {
			t.Errorf("%q was left unread", k.unread)
		}
	})
}

func eightBytes() int { return 8 }
