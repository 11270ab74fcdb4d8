package store

import (
	"strings"
	"testing"

	"github.com/recess/recess/internal/crash"
	"github.com/recess/recess/internal/testkit/must"
)

func panicMidQuery(t *tx) {
	t.query(`SELECT 1 UNION SELECT 2`).each(func() { panic("oops") }, new(int))
}

func TestAPanicInAWriteGoesToItsCallerAndIsUndone(t *testing.T) {
	t.Parallel()
	s := must.Get(Open(t.TempDir()))
	defer func() { must.Do(s.Close()) }()
	create := func(t *tx) { t.exec(`CREATE TABLE scratch (n)`) }
	caught := crash.Catch(func() {
		_ = s.write(t.Context(), func(t *tx) {
			create(t)
			panicMidQuery(t)
		})
	})
	if caught == nil || !strings.Contains(caught.Error(), "panicMidQuery") {
		t.Errorf("the caller caught %v", caught)
	}
	if err := s.write(t.Context(), create); err != nil {
		t.Errorf("the next write: %v", err)
	}
}

func TestAPanicInAReadSpoilsNoLaterOne(t *testing.T) {
	t.Parallel()
	s := must.Get(Open(t.TempDir()))
	defer func() { must.Do(s.Close()) }()
	if crash.Catch(func() { _ = s.read(t.Context(), panicMidQuery) }) == nil {
		t.Error("the panic was lost")
	}
	if err := s.read(t.Context(), func(t *tx) { t.query(`SELECT 1`).one(new(int)) }); err != nil {
		t.Errorf("the next read: %v", err)
	}
}
