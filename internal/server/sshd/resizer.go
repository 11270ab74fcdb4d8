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

// follow must be called before the program is sent anything else, so that it has room for the early size.
func (r *resizer) follow(program *remote.Program) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.program = program
	if r.early != (remote.Size{}) {
		program.Resize(r.early)
	}
}
