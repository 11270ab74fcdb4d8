package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/recess/recess/internal/crash"
)

const (
	// lockPatience is how long a write waits for another process's lock. It is
	// shorter than a player waits for a save, so that they are told the real cause.
	lockPatience = 750 * time.Millisecond

	// writerLinger keeps the writer for the next write. A new goroutine would grow its stack for SQLite all over again.
	writerLinger = time.Second

	// While writes overlap, commits are at least commitGap apart, for the next pacedCommits. More of
	// them then share each sync. One player's writes seldom overlap, and so do not wait.
	commitGap    = 8 * time.Millisecond
	pacedCommits = 8

	// SQLite's own wait for a lock polls less and less often, and so can lose every
	// time to a busy process. The writer asks for a short wait, and repeats it.
	writerSettings = "PRAGMA busy_timeout = 3"
)

// write runs work in the writer's next transaction, and returns once that is on
// the disk. Work may be run more than once, and may still be running if the
// context ends, so read what it leaves behind only after a success. If work panics, it is
// undone and write panics in its place, so the writer goes on for everybody else.
func (s *Store) write(ctx context.Context, work func(*tx)) error {
	return s.submit(&request{ctx: ctx, work: work})
}

func (s *Store) submit(r *request) error {
	r.made = time.Now()
	r.done = make(chan struct{})
	s.queue.mu.Lock()
	s.queue.waiting = append(s.queue.waiting, r)
	if s.queue.wake == nil {
		s.queue.wake = make(chan struct{}, 1)
		go s.runWriter(s.queue.wake)
	}
	s.queue.wakeWriter()
	s.queue.mu.Unlock()

	select {
	case <-r.done:
		if r.panicked != nil {
			panic(r.panicked)
		}
		return r.err
	case <-r.ctx.Done():
		return r.ctx.Err()
	}
}

func (s *Store) runWriter(wake <-chan struct{}) {
	paced := 0
	for {
		waited := false
		select {
		case <-wake:
		case <-time.After(writerLinger):
			waited = true
		case <-s.queue.open.Done():
			waited = true
		}
		batch, stop := s.queue.take(waited)
		if stop {
			return
		}
		if len(batch) == 0 {
			continue
		}
		began := time.Now()
		err := s.commitWhenUnlocked(batch)
		if len(batch) > 1 || s.queue.hasWaiting() {
			paced = pacedCommits
		}
		for _, r := range batch {
			if err != nil {
				r.err = err
			}
			close(r.done)
		}
		if paced > 0 {
			paced--
			s.queue.pause(commitGap - time.Since(began))
		}
	}
}

// commitWhenUnlocked counts the time that the oldest request has spent in the queue as part of its wait.
func (s *Store) commitWhenUnlocked(batch []*request) error {
	deadline := batch[0].made.Add(lockPatience)
	for {
		err := s.commit(batch)
		if !errors.Is(err, errLocked) || time.Now().After(deadline) {
			return err
		}
	}
}

// commit runs a batch in one transaction, so that all of it shares one sync.
func (s *Store) commit(batch []*request) error {
	if err := s.examineOnce(); err != nil {
		return err
	}
	bytes := s.bytes.Load()
	err := s.transact(context.Background(), s.writing, "BEGIN IMMEDIATE", func(t *tx) {
		for _, r := range batch {
			t.run(r)
		}
		if slices.ContainsFunc(batch, func(r *request) bool { return !r.small }) {
			t.query(usedBytes).one(&bytes)
		}
	})
	if err == nil {
		s.bytes.Store(bytes)
		s.queue.commits++
	}
	return err
}

// run does one request's work. If that is refused, only its own changes are
// undone. A failure of the disk fails the whole transaction.
func (t *tx) run(r *request) {
	r.err = r.ctx.Err()
	if t.err != nil || r.err != nil {
		return
	}
	t.exec("SAVEPOINT request")
	r.panicked = crash.Catch(func() { r.work(t) })
	t.fail(r.panicked)
	if t.err != nil && !isDiskFailure(t.err) {
		r.err = t.err
		t.err = nil
		t.exec("ROLLBACK TO request")
	}
	t.exec("RELEASE request")
}

// examineOnce looks for damage before anything is written over it. A file that
// is too large to check quickly is trusted until a read or a write meets damage.
func (s *Store) examineOnce() error {
	const mostPages = 1024
	if s.queue.examined {
		return nil
	}
	err := s.transact(context.Background(), s.writing, "BEGIN", func(t *tx) {
		pages := 0
		t.query(`PRAGMA page_count`).one(&pages)
		health := healthy
		if pages <= mostPages {
			t.query(`PRAGMA quick_check(1)`).one(&health)
		}
		if health != healthy {
			t.fail(errDamaged)
		}
	})
	s.queue.examined = err == nil
	return err
}
