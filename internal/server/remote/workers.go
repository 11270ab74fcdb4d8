package remote

import "sync/atomic"

// mostIdleWorkers is enough for all the moves that a busy server is saving at once.
const mostIdleWorkers = 32

var (
	tasks       = make(chan func())
	idleWorkers atomic.Int32
)

// inBackground is a go statement that uses an idle goroutine again, if there is one. Drawing
// needs a deep stack. A new goroutine would have to grow one, and a player's own would keep it.
func inBackground(task func()) {
	select {
	case tasks <- task:
	default:
		go runTasks(task)
	}
}

func runTasks(first func()) {
	first()
	for idleWorkers.Add(1) <= mostIdleWorkers {
		task := <-tasks
		idleWorkers.Add(-1)
		task()
	}
	idleWorkers.Add(-1)
}
