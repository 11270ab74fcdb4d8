package sshd

import (
	"sync"

	"github.com/recess/recess/internal/server/remote"
)

// resizer passes a client's changes of size to its program, which may start after the first of them.
type resizer struct {
	mu      sync.Mutex
	program *remote.Program
	// early is the latest size that came before the program.
	early remote.Size
}

func (r *resizer) resize(size remote.Size) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.program != nil:
		r.program.Resize(size)
	case size != remote.Size{}:
		r.early = size
	}
}

// follow must be called just before the program is run.
func (r *resizer) follow(program *remote.Program) {
	r.mu.Lock()
	r.program = program
	go func() {
		defer r.mu.Unlock() // later sizes wait, so that they stay in order
		if r.early != (remote.Size{}) {
			program.Resize(r.early)
		}
	}()
}
