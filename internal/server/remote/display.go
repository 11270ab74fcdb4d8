package remote

import (
	"sync"

	"github.com/recess/recess/internal/term/frame"
)

// display sends frames to a client without ever making the program wait. It
// holds only the frame being sent and the newest, so a slow client skips those between.
type display struct {
	painter Painter
	// sender counts the goroutine that is in [display.catchUp]. There is at most one.
	sender sync.WaitGroup

	mu            sync.Mutex
	newest, shown *frame.Frame
	// spoiled means that the screen may not be as we left it.
	spoiled bool
	sending bool
}

// show makes a frame the next to be sent. If it reports true nobody is sending, and the caller must call [display.catchUp].
func (d *display) show(f *frame.Frame) (mustSend bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.newest = f
	if d.sending || !d.behind() {
		return false
	}
	d.sending = true
	d.sender.Add(1)
	return true
}

// spoil has the next frame drawn whole.
func (d *display) spoil() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.spoiled = true
}

func (d *display) behind() bool { return d.newest != nil && (d.spoiled || d.newest != d.shown) }

// catchUp sends frames until the client has the newest.
func (d *display) catchUp() {
	defer d.sender.Done()
	for {
		before, after := d.next()
		if after == nil {
			return
		}
		d.painter.Paint(before, after)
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
