package remote

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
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
			k := keyboard{guard: unguarded, longestPaste: eightBytes, send: func(event uv.Event) { got = append(got, describe(event)) }}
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
		k := keyboard{guard: unguarded, send: func(event uv.Event) { events <- event }}
		typed := time.Now()
		k.take([]byte("\x1b"), false)
		if got := describe(<-events); got != "esc" || time.Since(typed) != escapeWait {
			t.Errorf("got %s after %v", got, time.Since(typed))
		}
	})
}

func TestASequenceOrPasteWithNoEndIsNotKept(t *testing.T) {
	for _, start := range []string{"\x1b[200~", "\x1b]11;", "\x1b["} {
		k := keyboard{guard: unguarded, longestPaste: eightBytes, send: func(uv.Event) {}}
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

func TestAPanicAfterTheWaitForEscIsGuarded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		life, guard := guardedLife(t)
		k := keyboard{guard: guard, send: func(uv.Event) { panic("oops") }}
		k.take([]byte("\x1b"), false)
		receive(t, life.Done())
		k.take(nil, true) // the panic has left nothing locked
	})
}

func TestAnEightBitControlStartsItsSequenceWhereverItIsCut(t *testing.T) {
	const typed = "\x1bO>\x9bM_R|\x9bAěM\x8fB\x9d11;rgb:00/00/00\x9c"
	want := []string{"uv.UnknownSs3Event", "uv.MouseMotionEvent", "up", "ě", "M", "down", "uv.BackgroundColorEvent"}
	synctest.Test(t, func(t *testing.T) {
		for size := 1; size <= len(typed); size++ {
			var got []string
			k := keyboard{guard: unguarded, send: func(event uv.Event) { got = append(got, describe(event)) }}
			for piece := range slices.Chunk([]byte(typed), size) {
				k.take(piece, false)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("in pieces of %d: %q", size, got)
			}
		}
	})
}

// FuzzKeyboard delivers input in pieces. Each cut gives a piece's length in its low bits, and in its top bit whether a long pause follows.
func FuzzKeyboard(f *testing.F) {
	for _, typed := range []string{
		"\x1b[200~a\x1b[201~\x1b[1;5A\xff\x1b[M",
		"\x1bO>\x9bM_R|",
		"\x1b\x9bM_R|",
		"\x1b[Mab\xc4\x9bM_R|",
		"\x9d✛M_R|",
		"\x9b200~\x9b201~\x9b<0;1;1M\x9b97:65:98;2:1;65u\x9b1;2;3;4;5;6_\x9b48;1;2;3;4t\x9b?1;2$y",
		"\x901+r5463=31\x9c\x9fGi=1;OK\x9c\x9d52;c;YQ==\a\x98a\x9c\x9ea\x9c\x8f5P",
		"\x9b?62;4c\x90>|kitty(1)\x9c\x9d99;i=1:p=?;a=report\x9c\x9b6;10;20t\x9bI\x9b?2027;1$y",
	} {
		f.Add([]byte(typed), []byte{})
		f.Add([]byte(typed), []byte{3, 0x81, 2})
	}
	f.Fuzz(func(t *testing.T, typed, cuts []byte) {
		synctest.Test(t, func(t *testing.T) {
			// Bubble Tea itself acts on some events, so they go to a real program.
			program, wait := run(t, &notebook{}, paintNothing)
			k := keyboard{guard: unguarded, longestPaste: eightBytes, send: func(event uv.Event) { program.Send(event) }}
			deliver := func(piece []byte, last bool) {
				// With no room to spare, any reading past the end panics.
				k.unread = slices.Clip(slices.Concat(k.unread, piece))
				k.take(nil, last)
			}
			for _, cut := range cuts {
				size := min(int(cut&0x0f), len(typed))
				deliver(typed[:size], false)
				typed = typed[size:]
				if cut >= 0x80 {
					k.stopWaiting(k.reads)
				}
			}
			deliver(typed, true)
			if len(k.unread) > 0 && !k.pasting {
				t.Errorf("%q was left unread", k.unread)
			}
			program.Send(tea.QuitMsg{})
			if err := wait(); err != nil {
				t.Error(err)
			}
		})
	})
}

func eightBytes() int { return 8 }
