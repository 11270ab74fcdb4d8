package store

import (
	"errors"
	"io/fs"
	"os"
)

// LogSuffix and IndexSuffix name the files that SQLite keeps beside an open database.
const (
	LogSuffix   = "-wal"
	IndexSuffix = "-shm"
)

// openFiles are the files that SQLite has open, by path. If one is removed or
// replaced, SQLite goes on writing to it without complaint, and all is lost on closing.
type openFiles map[string]fs.FileInfo

func noteFiles(path string) (openFiles, error) {
	files := openFiles{}
	for _, name := range []string{path, path + LogSuffix} {
		info, err := os.Stat(name)
		if errors.Is(err, fs.ErrNotExist) && name != path {
			continue // a rollback journal leaves no log
		}
		if err != nil {
			return nil, err
		}
		files[name] = info
	}
	return files, nil
}

// check reports whether the paths still lead to the files that are open.
func (f openFiles) check() error {
	for path, opened := range f {
		now, err := os.Stat(path)
		if err != nil || !os.SameFile(opened, now) {
			return errMoved
		}
	}
	return nil
}

// checkLength finds a file that was cut short inside its last page, which SQLite
// would fill with zeros and carry on. It notices a missing page by itself.
func checkLength(path string) error {
	const pageSize, smallestWrite = 4096, 512
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	unit := int64(pageSize)
	if log, err := os.Stat(path + LogSuffix); err == nil && log.Size() > 0 {
		// A full disk can stop a checkpoint in mid-page. The log then still has that page.
		unit = smallestWrite
	}
	if info.Size()%unit != 0 {
		return errDamaged
	}
	return nil
}
