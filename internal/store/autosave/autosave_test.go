package autosave

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/recess/recess/internal/testkit/must"
)

// withJob runs a test on a fake clock, with a job that saves through a function.
func withJob(t *testing.T, save func(context.Context) error, test func(*testing.T, *Job)) {
	synctest.Test(t, func(t *testing.T) {
		saver := New(slog.New(slog.DiscardHandler))
		test(t, saver.NewJob(save))
		must.Do(saver.Close(t.Context()))
	})
}

func TestAFailedSaveIsTriedAgainUntilItWorks(t *testing.T) {
	full := errors.New("the disk is full")
	var tries atomic.Int32
	save := func(context.Context) error {
		if tries.Add(1) < 4 {
			return full
		}
		return nil
	}
	withJob(t, save, func(t *testing.T, job *Job) {
		if err := job.Request().Wait(); !errors.Is(err, full) || !errors.Is(job.Problem(), full) {
			t.Errorf("the caller is told %v, and the problem is %v", err, job.Problem())
		}
		<-time.After(time.Hour)
		if job.Problem() != nil || tries.Load() != 4 {
			t.Errorf("after %d tries the problem is %v", tries.Load(), job.Problem())
		}
	})
}

func TestASlowDiskHoldsACallerOnlySoLongAndChangesShareOneSave(t *testing.T) {
	var saves atomic.Int32
	save := func(context.Context) error {
		<-time.After(time.Minute)
		saves.Add(1)
		return nil
	}
	withJob(t, save, func(t *testing.T, job *Job) {
		start := time.Now()
		if err := job.Request().Wait(); !errors.Is(err, ErrSlow) || time.Since(start) != Patience {
			t.Errorf("after %v the caller is told %v", time.Since(start), err)
		}
		for range 50 {
			job.Request()
		}
		<-time.After(time.Hour)
		if job.Problem() != nil || saves.Load() != 2 {
			t.Errorf("after %d saves the problem is %v", saves.Load(), job.Problem())
		}
	})
}
