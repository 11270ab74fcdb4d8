package remote

import (
	"io"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/frame"
)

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

// display sends frames to a terminal without ever making the program wait. It
// holds only the frame being sent and the newest, so a slow client skips those between.
type display struct {
	out io.Writer
	// sender is the goroutine that writes. There is one only while there is something to send.
	sender sync.WaitGroup

	mu            sync.Mutex
	newest, shown *frame.Frame
	// spoiled means that the screen may not be as we left it.
	spoiled bool
	sending bool
	// These are the sender's alone. Taken is true from the first frame.
	taken, hasMouse bool
}

// show sends a frame as soon as the client can take it.
func (d *display) show(f *frame.Frame) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.newest = f
	if !d.sending && d.behind() {
		d.sending = true
		d.sender.Go(d.catchUp)
	}
}

// spoil has the next frame drawn whole.
func (d *display) spoil() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.spoiled = true
}

func (d *display) behind() bool { return d.newest != nil && (d.spoiled || d.newest != d.shown) }

func (d *display) catchUp() {
	for {
		before, after := d.next()
		if after == nil {
			return
		}
		d.send(before, after)
	}
}

// next takes the newest frame, or nil if that has been sent. Before is nil if it is to be drawn whole.
func (d *display) next() (before, after *frame.Frame) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.sending = d.behind()
	if !d.sending {
		return nil, nil
	}
	before = d.shown
	after = d.newest
	if d.spoiled || before != nil && (before.Width != after.Width || len(before.Rows) != len(after.Rows)) {
		before = nil
	}
	d.shown = after
	d.spoiled = false
	return before, after
}

// send writes a frame in one piece, so that a terminal has no half of it to show.
func (d *display) send(before, after *frame.Frame) {
	buffer := spareBuffers.Get().(*[]byte)
	defer spareBuffers.Put(buffer)
	out := (*buffer)[:0]
	if !d.taken {
		out = append(out, takeTerminal+questions...)
		d.taken = true
	}
	switch {
	case after.Mouse && !d.hasMouse:
		out = append(out, takeMouse...)
	case !after.Mouse && d.hasMouse:
		out = append(out, releaseMouse...)
	}
	d.hasMouse = after.Mouse
	if before == nil {
		out = append(out, clearTerminal...)
	}
	*buffer = appendFrame(out, before, after)
	if len(*buffer) > 0 {
		_, _ = d.out.Write(*buffer) // a client that has gone also ends its input, which ends the program
	}
}

// close gives the terminal back, and reports whether it had been taken. Nothing may be shown afterwards.
func (d *display) close() bool {
	d.sender.Wait()
	if d.taken {
		_, _ = io.WriteString(d.out, restoreTerminal) // there is nobody to tell if this fails
	}
	return d.taken
}
