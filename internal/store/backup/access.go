package backup

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/recess/recess/internal/files"
)

// prepareFolder makes a private folder if need be, and returns a file whose owner
// is to have what goes into it. That is the folder's own owner, unless the folder
// is root's: root copies files for others, so the copies then keep the original's owner.
func prepareFolder(folder string, original fs.FileInfo) (owner fs.FileInfo, err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	info, err := os.Stat(folder)
	if err != nil {
		return nil, err
	}
	if !ownedByRoot(info) {
		return info, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil || len(entries) > 0 {
		return original, err
	}
	return original, giveTo(folder, original)
}

// keepAccess gives a new file the owner and mode of the file at the path that it
// is to take. If there is none, it gets the original's mode without the rights of others.
func keepAccess(file, path string, original, owner fs.FileInfo) error {
	mode := original.Mode().Perm()&^0o007 | 0o600
	if replaced, err := os.Stat(path); err == nil {
		mode = replaced.Mode().Perm() | 0o600
		owner = replaced
	}
	if err := os.Chmod(file, mode); err != nil {
		return err
	}
	return giveTo(file, owner)
}

// giveToFoldersOwner lets a service remove a scratch folder that root has left in the service's own folder.
func giveToFoldersOwner(scratch *files.Scratch) error {
	folder, err := os.Stat(filepath.Dir(scratch.Path))
	if err != nil {
		return err
	}
	return cmp.Or(giveTo(scratch.LockPath(), folder), giveTo(scratch.Path, folder))
}
