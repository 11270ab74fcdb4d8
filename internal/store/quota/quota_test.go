package quota

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/recess/recess/internal/testkit/must"
)

func TestAnAddressGetsItsAllowanceBackThroughTheDay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New(Limits{AddressGames: 24}, nil)
		for range 24 {
			must.Do(q.For("school").Check())
			q.For("school").Spend()
		}
		q.Sweep()
		if school, home := q.For("school").Check(), q.For("home").Check(); !errors.Is(school, errAddressUsed) || home != nil {
			t.Errorf("the school is told %v, and another address %v", school, home)
		}
		<-time.After(time.Hour + time.Second)
		must.Do(q.For("school").Check())
	})
}

func TestAFullDatabaseRefusesEveryAddressButNotTheHost(t *testing.T) {
	size := int64(2*megabyte - 1)
	q := New(Limits{Megabytes: 2}, func() int64 { return size })
	must.Do(q.For("home").Check())
	size++
	if remote, host := q.For("home").Check(), (Allowance{}).Check(); !errors.Is(remote, errDatabaseFull) || host != nil {
		t.Errorf("a remote player is told %v, and the host %v", remote, host)
	}
}
