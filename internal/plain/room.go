package plain

import (
	"errors"
	"strings"

	"github.com/recess/recess/game"
)

// awaitOthers follows a room until this player has something to do. Commands
// work meanwhile; any other line is kept for the next prompt.
func (g *Game) awaitOthers() error {
	listening := true
	for {
		g.snap = g.watcher.Snapshot()
		if g.DisplayInfo(); g.snap.Room == "" || g.snap.Over() || g.snap.Mover != game.Nobody || g.snap.ComputerDue {
			return nil
		}
		var input <-chan line
		if listening {
			input = g.next()
		}
		select {
		case open := <-g.changes():
			if g.changed = nil; !open {
				return errLeft
			}
		case typed := <-input:
			g.pending = nil
			var err error
			if listening, err = g.meanwhile(typed); errors.Is(err, errLeft) {
				return err
			}
		}
	}
}

// changes keeps one wait going at a time, so that no signal is lost to an abandoned one.
func (g *Game) changes() <-chan bool {
	if g.changed == nil {
		changed := make(chan bool, 1)
		g.changed = changed
		go func() { changed <- g.watcher.Wait() }()
	}
	return g.changed
}

// meanwhile handles a line typed out of turn, and reports whether to read another.
func (g *Game) meanwhile(typed line) (listen bool, err error) {
	spectating := g.snap.Seat == game.Nobody
	switch {
	case strings.EqualFold(typed.text, "quit"), typed.ended && !spectating:
		return false, errLeft
	case typed.ended:
		return false, nil
	case typed.text == "":
		return true, nil
	}
	if known, err := g.command(typed.text); known || spectating {
		return true, err
	}
	g.pending = make(chan line, 1)
	g.pending <- typed
	return false, nil
}
