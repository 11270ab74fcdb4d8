package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/recess/recess/internal/testkit/must"
)

// megabytes is a process's resident memory.
func megabytes(cmd *exec.Cmd) float64 {
	status := must.Get(os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)))
	return must.Get(strconv.ParseFloat(string(regexp.MustCompile(`VmRSS:\s+(\d+)`).FindSubmatch(status)[1]), 64)) * 1024 / 1e6
}

// cpuTime is what a process uses while something happens.
func cpuTime(cmd *exec.Cmd, during func()) time.Duration {
	used := func() (nanoseconds int64) {
		for _, thread := range must.Get(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", cmd.Process.Pid))) {
			nanoseconds += must.Get(strconv.ParseInt(strings.Fields(string(must.Get(os.ReadFile(thread))))[0], 10, 64))
		}
		return nanoseconds
	}
	before := used()
	during()
	return time.Duration(used() - before)
}

// cpuPercent is the share of one core that a process uses while something happens.
func cpuPercent(cmd *exec.Cmd, during func()) float64 {
	start := time.Now()
	used := cpuTime(cmd, during)
	return 100 * used.Seconds() / time.Since(start).Seconds()
}

func idlePercent(cmd *exec.Cmd, period time.Duration) float64 {
	<-time.After(2 * time.Second) // for the last frames to be drawn
	return cpuPercent(cmd, func() { <-time.After(period) })
}

func milliseconds(times []time.Duration, percentile int) float64 {
	slices.Sort(times)
	return times[len(times)*percentile/100].Seconds() * 1000
}
