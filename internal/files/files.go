// Package files reads and writes whole files with care: a read is bounded, and
// a write is complete and on the disk before it takes its name.
package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Read stops one byte past the limit, which is enough for its caller to refuse the file.
// The path may start with ~.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(Expand(path))
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit+1))
}

// Create makes a file that only its owner can read. If there is one of that
// name it is left alone, and the error is [fs.ErrExist].
func Create(path string, data []byte) error {
	temporary, err := writeBeside(path, data)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary) }()
	// Unlike a rename, a link never replaces a file. Some file systems have no links.
	err = os.Link(temporary, path)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return Replace(temporary, path)
	}
	syncFolder(filepath.Dir(path))
	return err
}

// writeBeside returns the name of a new file in the same folder, which has the data and is on the disk.
func writeBeside(path string, data []byte) (string, error) {
	temporary, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return "", err
	}
	_, err = temporary.Write(data)
	if err := errors.Join(err, temporary.Sync(), temporary.Close()); err != nil {
		_ = os.Remove(temporary.Name())
		return "", err
	}
	return temporary.Name(), nil
}

// Replace gives a finished file its name in one step, in place of any file of that name.
func Replace(finished, path string) error {
	file, err := os.OpenFile(finished, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(finished, path); err != nil {
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder puts a new name on the disk, on the systems that can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
