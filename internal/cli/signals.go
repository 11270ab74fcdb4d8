package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// catchSignals catches the signals that ask a process to end, so that it can save
// first. They stay caught from then on, so a second one does not cut that short.
func catchSignals() <-chan os.Signal {
	caught := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(caught, s)
		}
	}
	return caught
}

// onSignal calls stop if a signal comes before the context ends.
func onSignal(ctx context.Context, signals <-chan os.Signal, stop func()) {
	go func() {
		select {
		case <-signals:
			stop()
		case <-ctx.Done():
		}
	}()
}

// untilSignal returns a context that a signal ends, with a [signalError] as its cause.
func untilSignal(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	signals := catchSignals()
	go func() {
		select {
		case received := <-signals:
			cancel(signalError{received})
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

// signalError means that a signal was caught, and is to end the process once everything is saved.
type signalError struct{ signal os.Signal }

func (e signalError) Error() string { return e.signal.String() }

// resend ends the process by the signal, which is how a shell knows to stop a
// script too. It returns only on a system that cannot send it.
func (e signalError) resend() {
	signal.Reset(e.signal)
	self, err := os.FindProcess(os.Getpid())
	if err == nil && self.Signal(e.signal) == nil {
		<-time.After(time.Second) // the signal may go to another thread
	}
}
