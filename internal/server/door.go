package server

import (
	"errors"
	"net"
	"sync"
	"time"
)

// porchSize is how many connections over the limits are kept just long enough
// to be told why, which takes a handshake. Any more are closed unanswered.
const porchSize = 32

var (
	errFull    = errors.New("the server is full; try again later")
	errCrowded = errors.New("there are too many connections from your address; close one and try again")
)

// door counts connections.
type door struct {
	limits Limits

	mu        sync.Mutex
	inside    int
	onPorch   int
	byAddress map[string]int
	emptied   chan struct{}
}

// enter returns how to leave again, and why not if the connection is refused.
// Leave is nil for one that must be closed at once.
func (d *door) enter(address string) (leave func(), refusal error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.inside >= d.limits.Connections:
		refusal = errFull
	case d.byAddress[address] >= d.limits.PerAddress:
		refusal = errCrowded
	default:
		d.inside++
		d.byAddress[address]++
		return func() { d.leave(address) }, nil
	}
	if d.onPorch == porchSize {
		return nil, refusal
	}
	d.onPorch++
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.onPorch--
	}, refusal
}

func (d *door) leave(address string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byAddress[address]--; d.byAddress[address] == 0 {
		delete(d.byAddress, address)
	}
	if d.inside--; d.inside == 0 && d.emptied != nil {
		close(d.emptied)
		d.emptied = nil
	}
}

func (d *door) awaitEmpty(patience time.Duration) {
	emptied := make(chan struct{})
	d.mu.Lock()
	d.emptied = emptied
	empty := d.inside == 0
	d.mu.Unlock()
	if !empty {
		select {
		case <-emptied:
		case <-time.After(patience):
		}
	}
}

// addressOf counts an IPv6 network as one address, as one machine can use all of it.
func addressOf(remote net.Addr) string {
	tcp, ok := remote.(*net.TCPAddr)
	switch {
	case !ok:
		return remote.String()
	case tcp.IP.To4() == nil:
		return tcp.IP.Mask(net.CIDRMask(64, 128)).String()
	}
	return tcp.IP.String()
}
