package remote

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/term/frame"
)

// answerWait is the longest that leaving waits for a terminal to answer our questions.
const answerWait = time.Second

const (
	// Wrapping is off, so that a row that a terminal thinks too long cannot spill into the next.
	takeTerminal = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.ResetModeAutoWrap + ansi.SetModeBracketedPaste
	// Every terminal answers the second question, so its answer shows that no other is still to come.
	questions       = ansi.RequestBackgroundColor + ansi.RequestPrimaryDeviceAttributes
	takeMouse       = ansi.SetModeMouseNormal + ansi.SetModeMouseExtSgr
	releaseMouse    = ansi.ResetModeMouseNormal + ansi.ResetModeMouseExtSgr
	clearTerminal   = ansi.ResetStyle + ansi.EraseEntireScreen
	restoreTerminal = releaseMouse + ansi.ResetStyle + ansi.ResetModeBracketedPaste + ansi.SetModeAutoWrap + ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
)

var spareBuffers = sync.Pool{New: func() any { return new([]byte) }}

// WithBuffer lends a painter an empty buffer, which it returns as it has grown. So a client who is idle holds none.
func WithBuffer(use func(empty []byte) []byte) {
	buffer := spareBuffers.Get().(*[]byte)
	*buffer = use((*buffer)[:0])
	spareBuffers.Put(buffer)
}

// Terminal is a client that takes ANSI, and the limit on its pastes.
type Terminal struct {
	In  io.Reader
	Out io.Writer
	// LongestPaste is in bytes, and can change when somebody signs in. Complaint makes the message that tells the model of a longer one.
	LongestPaste func() int
	Complaint    func(error) tea.Msg

	// Taken is true from the first frame.
	taken, hasMouse bool
}

// Run runs a program whose painter is this terminal, and leaves the terminal as it found it, however the program ends.
func (t *Terminal) Run(p *Program) error {
	// answered ends when no answer from the terminal is still to come.
	answered, noteAnswer := context.WithCancel(context.Background())
	defer noteAnswer()
	go func() {
		keys := keyboard{longestPaste: t.LongestPaste, send: func(event uv.Event) { t.forward(event, p, noteAnswer) }}
		keys.read(t.In)
		noteAnswer()
		p.EndInput()
	}()
	err := p.Run()
	if t.taken {
		_, _ = io.WriteString(t.Out, restoreTerminal) // there is nobody to tell if this fails
		// An answer that came after we had gone would be typed into the player's shell.
		select {
		case <-answered.Done():
		case <-time.After(answerWait):
		}
	}
	return err
}

// forward passes on only the events that a screen uses, as each costs a frame.
func (t *Terminal) forward(event uv.Event, to *Program, noteAnswer func()) {
	switch event := event.(type) {
	case uv.KeyPressEvent:
		to.Send(tea.KeyPressMsg(event))
	case uv.MouseClickEvent:
		to.Send(tea.MouseClickMsg(event))
	case uv.MouseWheelEvent:
		to.Send(tea.MouseWheelMsg(event))
	case uv.PasteEvent:
		to.Send(tea.PasteMsg(event))
	case longPaste:
		to.Send(t.Complaint(PasteTooLong(t.LongestPaste())))
	case uv.WindowSizeEvent:
		to.Send(tea.WindowSizeMsg(event))
	case uv.BackgroundColorEvent:
		to.Send(tea.BackgroundColorMsg(event))
	case uv.PrimaryDeviceAttributesEvent:
		noteAnswer()
	}
}

// PasteTooLong refuses a paste of more than so many bytes.
func PasteTooLong(most int) error {
	return fmt.Errorf("that paste is too long: the most is %d bytes", most)
}

// Paint sends a frame in one write.
func (t *Terminal) Paint(before, after *frame.Frame) {
	WithBuffer(func(out []byte) []byte {
		if !t.taken {
			out = append(out, takeTerminal+questions...)
			t.taken = true
		}
		switch {
		case after.Mouse && !t.hasMouse:
			out = append(out, takeMouse...)
		case !after.Mouse && t.hasMouse:
			out = append(out, releaseMouse...)
		}
		t.hasMouse = after.Mouse
		out = appendSynchronized(out, before, after)
		if len(out) > 0 {
			_, _ = t.Out.Write(out) // a client that has gone also ends its input, which ends the program
		}
		return out
	})
}

// appendSynchronized marks a frame's start and end. The client's own pty may deliver it in pieces,
// and a terminal that knows the marks then shows no half of it. Other terminals ignore them.
func appendSynchronized(out []byte, before, after *frame.Frame) []byte {
	beforeMark := len(out)
	out = append(out, ansi.SetModeSynchronizedOutput...)
	afterMark := len(out)
	if before == nil {
		out = append(out, clearTerminal...)
	}
	out = appendFrame(out, before, after)
	if len(out) == afterMark { // nothing has changed
		return out[:beforeMark]
	}
	return append(out, ansi.ResetModeSynchronizedOutput...)
}
