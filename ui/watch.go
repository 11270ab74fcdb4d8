package ui

import (
	"context"

	tea "charm.land/bubbletea/v2"
)

// watch is a view's background task that waits for something to change, and so
// must be ended when the view no longer cares. The zero value is not watching.
type watch struct{ cancel context.CancelFunc }

// start ends any earlier task, whose reply is then never sent.
func (w *watch) start(a *app, to view, work task) tea.Cmd {
	w.stop()
	ctx, cancel := context.WithCancel(a.visit.Context())
	w.cancel = cancel
	return a.background(to, func(context.Context) tea.Msg {
		msg := work(ctx)
		if ctx.Err() != nil {
			return nil
		}
		return msg
	})
}

func (w *watch) stop() {
	if w.cancel != nil {
		w.cancel()
	}
}

// signalled is a task that waits for a channel, and then returns a message.
func signalled(signal <-chan struct{}, msg tea.Msg) task {
	return func(ctx context.Context) tea.Msg {
		select {
		case <-signal:
			return msg
		case <-ctx.Done():
			return nil
		}
	}
}
