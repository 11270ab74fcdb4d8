package program

import (
	"context"
	"errors"
	"os/exec"
	"time"
)

// family is a running process, together with any that it starts. They all end when the first one does.
type family struct {
	// kill ends them all at once.
	kill context.CancelFunc
	// ended is closed once they have all been ended. Then exit says how the first one did.
	ended chan struct{}
	exit  error
}

// startFamily starts a command, which is killed when the context ends.
func startFamily(ctx context.Context, cmd *exec.Cmd) (*family, error) {
	// A process that the program has started may keep its standard error open, which must not hold Wait up.
	cmd.WaitDelay = 200 * time.Millisecond
	killAll, err := startInGroup(cmd)
	if err != nil {
		return nil, err
	}
	ctx, kill := context.WithCancel(ctx)
	f := &family{kill: kill, ended: make(chan struct{})}
	killed := make(chan struct{})
	context.AfterFunc(ctx, func() {
		killAll()
		_ = cmd.Process.Kill() // in case it has left its group
		close(killed)
	})
	go func() {
		if err := cmd.Wait(); !errors.Is(err, exec.ErrWaitDelay) {
			f.exit = err
		}
		kill()
		<-killed
		close(f.ended)
	}()
	return f, nil
}
