package program

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// AdoptStrays makes Recess the parent of any process that a program leaves behind outside its group, as a daemon does.
// Call the function that it returns once every program has been stopped, and those are killed too.
func AdoptStrays() (killStrays func()) {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, each program's group is still killed
	return func() {
		for strays := ownStrays(); len(strays) > 0; strays = ownStrays() { // a stray's own children come next
			for _, stray := range strays {
				if unix.Kill(stray, unix.SIGKILL) != nil {
					return
				}
				_, _ = unix.Wait4(stray, nil, 0, nil)
			}
		}
	}
}

// ownStrays lists those of Recess's children that come from a program, unlike a browser that it has opened.
func ownStrays() []int {
	var strays []int
	lists, _ := filepath.Glob("/proc/self/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list) // its thread may have ended
		for child := range strings.FieldsSeq(string(children)) {
			environment, _ := os.ReadFile("/proc/" + child + "/environ")
			if id, err := strconv.Atoi(child); err == nil && bytes.Contains(environment, []byte(marker)) {
				strays = append(strays, id)
			}
		}
	}
	return strays
}
