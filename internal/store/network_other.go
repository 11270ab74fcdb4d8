//go:build !linux && !darwin && !windows

package store

// onNetworkDrive has no way to tell on this system.
func onNetworkDrive(string) bool { return false }
