package store

import "golang.org/x/sys/unix"

func onNetworkDrive(folder string) bool {
	var system unix.Statfs_t
	if unix.Statfs(folder, &system) != nil {
		return false
	}
	return system.Flags&unix.MNT_LOCAL == 0
}
