//go:build unix

package ui

import (
	"regexp"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// driver runs the model with no terminal, for tests that must see what an
// emulator would hide: lines that spill over the edge, and the commands themselves.
type driver struct {
	*app
	t testing.TB
	// replies are the messages of commands that have finished, and running counts those that have not been received.
	replies chan tea.Msg
	running int
}

func drive(t testing.TB, options Options) *driver {
	d := &driver{app: New(options).(*app), t: t, replies: make(chan tea.Msg, 100)}
	d.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	d.start(d.Init())
	return d
}

func keyOf(r rune) tea.KeyPressMsg {
	if code, ok := map[rune]rune{'⏎': tea.KeyEnter, '⎋': tea.KeyEscape, '↓': tea.KeyDown, '↑': tea.KeyUp}[r]; ok {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: r, Text: string(r)}
}

// command presses a key, and returns its command without running it.
func (d *driver) command(key rune) tea.Cmd {
	_, cmd := d.Update(keyOf(key))
	return cmd
}

// press presses keys as fast as can be, and starts their commands.
func (d *driver) press(keys string) {
	for _, key := range keys {
		d.start(d.command(key))
	}
}

func (d *driver) start(cmd tea.Cmd) {
	if cmd != nil {
		d.running++
		go func() { d.replies <- cmd() }()
	}
}

// receiveOne waits for one command to finish, and starts whatever follows from it.
func (d *driver) receiveOne(waitingFor string) {
	d.t.Helper()
	select {
	case msg := <-d.replies:
		d.running--
		cmds, isBatch := msg.(tea.BatchMsg)
		if !isBatch {
			_, next := d.Update(msg)
			cmds = tea.BatchMsg{next}
		}
		for _, cmd := range cmds {
			d.start(cmd)
		}
	case <-time.After(30 * time.Second):
		d.t.Fatalf("never saw %s:\n%s", waitingFor, d.screen())
	}
}

// finishAll returns once no command is running. In a room one always is.
func (d *driver) finishAll() {
	d.t.Helper()
	for d.running > 0 {
		d.receiveOne("the commands end")
	}
}

// see waits until no key is held back and the screen matches a pattern, in which a dot matches a line's end too.
func (d *driver) see(pattern string) {
	d.t.Helper()
	wanted := regexp.MustCompile("(?s)" + pattern)
	for d.typeahead.awaited > 0 || !wanted.MatchString(d.screen()) {
		if d.running == 0 {
			d.t.Fatalf("the screen does not match %s:\n%s", pattern, d.screen())
		}
		d.receiveOne(pattern)
	}
}

func (d *driver) screen() string { return ansi.Strip(d.View().Content) }
