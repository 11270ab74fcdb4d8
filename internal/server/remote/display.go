package remote

import (
	"io"
	"sync"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/server/frame"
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
	out     io.Writer
	profile colorprofile.Profile
	// sender is the goroutine that writes. There is one only while there is something to send.
	sender sync.WaitGroup

	mu            sync.Mutex
	newest, shown frame.Frame
	// spoiled means that the screen may not be as we left it.
	spoiled bool
	sending bool
	// These are the sender's alone. Taken is true from the first frame.
	taken, hasMouse bool
}

// show sends a frame as soon as the client can take it.
func (d *display) show(f frame.Frame) {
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

func (d *display) behind() bool { return d.spoiled || d.newest != d.shown }

func (d *display) catchUp() {
	for {
		before, after, whole, ok := d.next()
		if !ok {
			return
		}
		d.send(before, after, whole)
	}
}

// next takes the newest frame, if it has not been sent.
func (d *display) next() (before string, after frame.Frame, whole, ok bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.sending = d.behind()
	before = d.shown.Content
	whole = d.spoiled || d.newest.Width != d.shown.Width || d.newest.Height != d.shown.Height
	d.shown = d.newest
	d.spoiled = false
	return before, d.newest, whole, d.sending
}

// send writes a frame in one piece, so that a terminal has no half of it to show.
func (d *display) send(before string, after frame.Frame, whole bool) {
	buffer := spareBuffers.Get().(*[]byte)
	defer spareBuffers.Put(buffer)
	out := (*buffer)[:0]
	if !d.taken {
		out = append(out, takeTerminal+questions...)
		d.taken = true
	}
	if after.Mouse != d.hasMouse {
		d.hasMouse = after.Mouse
		out = append(out, map[bool]string{true: takeMouse, false: releaseMouse}[after.Mouse]...)
	}
	if whole {
		out = append(out, clearTerminal...)
		before = ""
	}
	*buffer = appendFrame(out, before, after, d.profile)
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
