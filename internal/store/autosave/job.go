package autosave

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/recess/recess/internal/crash"
)

// Job keeps one thing saved. It has a goroutine only while it has work to do,
// and never runs two saves at once.
type Job struct {
	saver *Saver
	save  func(context.Context) error
	// retryNow cuts the pause before a retry short.
	retryNow chan struct{}

	// The saver's mutex guards the rest.
	current *Attempt // the save in progress, if any
	next    *Attempt // the save to run after it, if one is needed
	problem error    // why the last save did not succeed
}

// Attempt is one run of a job's save function.
type Attempt struct {
	job  *Job
	done chan struct{}
	err  error
}

// NewJob returns a job that saves with a function.
func (s *Saver) NewJob(save func(context.Context) error) *Job {
	return &Job{saver: s, save: save, retryNow: make(chan struct{}, 1)}
}

// Request asks for a save, and returns at once. The attempt that it returns starts
// after this call, so it saves everything that was changed before it.
func (j *Job) Request() *Attempt {
	j.saver.mu.Lock()
	defer j.saver.mu.Unlock()
	if _, running := j.saver.running[j]; !running {
		j.saver.running[j] = struct{}{}
		go j.run()
	}
	return j.queue()
}

// Problem is why the job is behind, or nil if it is saving as usual.
func (j *Job) Problem() error {
	j.saver.mu.Lock()
	defer j.saver.mu.Unlock()
	return j.problem
}

// Wait returns nil once the attempt has succeeded, and otherwise why it has not.
// It waits for at most [Patience], and not at all if the job is already behind,
// so that a failing disk holds a player up only once.
func (a *Attempt) Wait() error {
	if problem := a.job.Problem(); problem != nil {
		return problem
	}
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	return a.wait(ctx)
}

func (a *Attempt) wait(ctx context.Context) error {
	select {
	case <-a.done:
		return a.err
	case <-ctx.Done():
		return a.giveUpWaiting()
	}
}

// giveUpWaiting marks the job as behind, unless the attempt has finished after all.
func (a *Attempt) giveUpWaiting() error {
	saver := a.job.saver
	saver.mu.Lock()
	if a != a.job.current && a != a.job.next {
		saver.mu.Unlock()
		return a.err
	}
	problem := cmp.Or(a.job.problem, ErrSlow)
	log := saver.setProblem(a.job, problem)
	saver.mu.Unlock()
	log()
	return problem
}

// queue returns the next attempt, adding one if need be. The caller holds the mutex.
func (j *Job) queue() *Attempt {
	if j.next == nil {
		j.next = &Attempt{job: j, done: make(chan struct{})}
	}
	return j.next
}

// hurry returns the attempt after which the job will have saved everything, or
// nil if it has already.
func (j *Job) hurry() *Attempt {
	j.saver.mu.Lock()
	defer j.saver.mu.Unlock()
	if j.problem == nil {
		return cmp.Or(j.next, j.current)
	}
	select {
	case j.retryNow <- struct{}{}:
	default:
	}
	// An attempt in progress may have met the disk before it was mended, so ask for a fresh one.
	return j.queue()
}

func (j *Job) run() {
	pause := firstRetry
	log := j.saver.log
	for j.begin() {
		err := crash.Try(log, func() error { return j.save(j.saver.life) })
		if errors.Is(err, crash.ErrLogged) { // each retry would log the same stack
			log = slog.New(slog.DiscardHandler)
		}
		j.finish(err)
		if err == nil {
			pause = firstRetry
			continue
		}
		select {
		case <-time.After(pause):
			pause = min(2*pause, slowestRetry)
		case <-j.retryNow:
		case <-j.saver.life.Done():
			return
		}
	}
}

// begin takes up the next attempt. If there is none, the job stops running.
func (j *Job) begin() bool {
	j.saver.mu.Lock()
	defer j.saver.mu.Unlock()
	j.current = j.next
	j.next = nil
	if j.current == nil {
		delete(j.saver.running, j)
	}
	return j.current != nil
}

func (j *Job) finish(err error) {
	j.saver.mu.Lock()
	attempt := j.current
	attempt.err = err
	j.current = nil
	if err != nil {
		j.queue()
	}
	log := j.saver.setProblem(j, err)
	j.saver.mu.Unlock()
	close(attempt.done)
	log()
}
