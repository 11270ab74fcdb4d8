package store

import (
	"context"
	"sync"
	"time"
)

// request is one caller's write.
type request struct {
	ctx  context.Context
	work func(*tx)
	// small means that the work adds too little to be worth measuring the database again.
	small bool
	made  time.Time
	err   error
	// panicked is set if the work has panicked, with the cause and the stack.
	panicked error
	done     chan struct{}
}

// queue holds the writes that wait for the writer, which runs only while there have lately been some.
type queue struct {
	mu      sync.Mutex
	waiting []*request
	// wake is nil while there is no writer.
	wake chan struct{}
	// open ends when the store is closed, after which the writer waits for nothing.
	open  context.Context
	close context.CancelFunc

	// Only the writer touches these.
	examined bool
	commits  int
}

func newQueue() *queue {
	q := &queue{}
	q.open, q.close = context.WithCancel(context.Background())
	return q
}

// wakeWriter does nothing if the writer has been woken already.
func (q *queue) wakeWriter() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// pause ends early if the store is closed.
func (q *queue) pause(length time.Duration) {
	select {
	case <-time.After(length):
	case <-q.open.Done():
	}
}

func (q *queue) hasWaiting() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting) > 0
}

// take empties the queue. If it is empty already and the writer has waited long enough, the writer is to stop.
func (q *queue) take(waited bool) (batch []*request, stop bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	batch = q.waiting
	q.waiting = nil
	if waited && len(batch) == 0 {
		q.wake = nil
	}
	return batch, q.wake == nil
}
