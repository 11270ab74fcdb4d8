// Package autosave saves in the background, and tries again until the disk has
// taken it. It knows nothing of what is being saved.
//
// Each thing that must be stored, such as a live game, has a [Job]. Its save
// function always writes the thing's latest state, so any number of changes
// during a failure cost one save afterwards.
package autosave

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// Patience is how long a caller waits for a save before going on without it.
	Patience = time.Second

	firstRetry   = 100 * time.Millisecond
	slowestRetry = 2 * time.Second
)

// ErrSlow is why a job is unsaved when its save has neither succeeded nor failed in time.
var ErrSlow = errors.New("the disk is slow to answer")

// Saver runs one process's jobs, and logs when saving stops and when it is back.
type Saver struct {
	log  *slog.Logger
	life context.Context
	stop context.CancelFunc

	// mu guards the saver and all its jobs. It is never held while saving.
	mu      sync.Mutex
	running map[*Job]struct{}
	failing int
}

// New returns a saver that runs nothing until a job is requested.
func New(log *slog.Logger) *Saver {
	life, stop := context.WithCancel(context.Background())
	return &Saver{log: log, life: life, stop: stop, running: map[*Job]struct{}{}}
}

// Close tries every unfinished job once more, and then stops retrying. Its error
// is why something is still not saved, which now it never will be.
func (s *Saver) Close(ctx context.Context) error {
	defer s.stop()
	s.mu.Lock()
	jobs := slices.Collect(maps.Keys(s.running))
	s.mu.Unlock()
	return Flush(ctx, jobs...)
}

// Flush tries each job that has something to save at once, without waiting for
// its next retry. It returns why one of them is still not saved, or nil.
func Flush(ctx context.Context, jobs ...*Job) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	var attempts []*Attempt
	for _, job := range jobs {
		if attempt := job.hurry(); attempt != nil {
			attempts = append(attempts, attempt)
		}
	}
	var failure error
	for _, attempt := range attempts {
		if err := attempt.wait(ctx); err != nil {
			failure = err
		}
	}
	return failure
}

// setProblem notes how a job stands. The caller holds the mutex, and calls the
// returned function after letting go of it, because writing a log can block.
func (s *Saver) setProblem(job *Job, problem error) (log func()) {
	wasFailing := s.failing > 0
	if job.problem != nil {
		s.failing--
	}
	if problem != nil {
		s.failing++
	}
	job.problem = problem
	switch {
	case !wasFailing && s.failing > 0:
		return func() { s.log.Error("saving has stopped; play goes on unsaved", "error", problem) }
	case wasFailing && s.failing == 0:
		return func() { s.log.Info("saving is back; everything is stored") }
	}
	return func() {}
}
