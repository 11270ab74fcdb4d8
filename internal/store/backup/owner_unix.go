//go:build unix

package backup

import (
	"io/fs"
	"os"
	"syscall"
)

func ownedByRoot(file fs.FileInfo) bool { return file.Sys().(*syscall.Stat_t).Uid == 0 }

// giveTo gives a path the owner of a file. Only root can, and anybody else's copies are rightly their own.
func giveTo(path string, like fs.FileInfo) error {
	if os.Geteuid() != 0 {
		return nil
	}
	owner := like.Sys().(*syscall.Stat_t)
	return os.Chown(path, int(owner.Uid), int(owner.Gid))
}
