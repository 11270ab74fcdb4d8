//go:build !linux

package program

// AdoptStrays has nothing to do here. No process can leave a job on Windows, and macOS has no way to adopt one that leaves its group.
func AdoptStrays() (killStrays func()) { return func() {} }
