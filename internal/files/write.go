package files

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write saves a document that is meant to be shared, whole or not at all. Unless it
// may replace a file, it leaves one of that name alone, and the error is [fs.ErrExist].
func Write(path string, data []byte, replace bool) error {
	mode := fs.FileMode(0o644)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // so that a link stays one
	}
	old, err := os.Stat(path)
	switch {
	case err != nil:
		err = Create(path, data)
	case !old.Mode().IsRegular():
		return fmt.Errorf("%s is not a file; choose another name", path)
	case !replace:
		return fs.ErrExist
	default:
		mode = old.Mode().Perm()
		err = writeWhole(path, data, Replace)
	}
	if err != nil {
		return err
	}
	return os.Chmod(path, mode)
}
