package passcode

import (
	"context"
	"sync"
	"time"
)

const (
	// An address's wrong codes cost nothing up to freeAtAddress. Each further one adds waitForEach, up to longestWait.
	freeAtAddress = 10
	waitForEach   = 100 * time.Millisecond
	longestWait   = 2 * time.Second
	// forgetAfter is how long an address's wrong codes count after its last.
	forgetAfter = 10 * time.Minute
)

// Throttle slows the guesser who makes a new connection for each guess. Every try from an address with many
// wrong codes waits a little, right ones too, or the wait would give the answer away. None is ever
// refused, so a class behind that address still gets in. The zero value is ready to use.
type Throttle struct {
	mu    sync.Mutex
	wrong map[string]wrongCodes
}

type wrongCodes struct {
	count int
	last  time.Time
}

// Wait is called before a code from an address is looked at.
func (t *Throttle) Wait(ctx context.Context, address string) error {
	t.mu.Lock()
	excess := t.recent(address) - freeAtAddress
	t.mu.Unlock()
	if excess <= 0 {
		return nil
	}
	select {
	case <-time.After(min(time.Duration(excess)*waitForEach, longestWait)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t *Throttle) recent(address string) int {
	if wrong := t.wrong[address]; time.Since(wrong.last) < forgetAfter {
		return wrong.count
	}
	return 0
}

// Wrong counts a wrong code against an address.
func (t *Throttle) Wrong(address string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.wrong == nil {
		t.wrong = map[string]wrongCodes{}
	}
	t.wrong[address] = wrongCodes{t.recent(address) + 1, time.Now()}
}

// Sweep forgets the addresses whose wrong codes no longer count.
func (t *Throttle) Sweep() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for address := range t.wrong {
		if t.recent(address) == 0 {
			delete(t.wrong, address)
		}
	}
}
