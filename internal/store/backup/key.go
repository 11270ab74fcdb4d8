package backup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/recess/recess/internal/files"
)

// maxKeyFile is several times the size of the largest key.
const maxKeyFile = 64 << 10

// hostKey is a private key's file. Its methods do nothing for nil, which is a folder that has never served.
type hostKey struct {
	path string
	data []byte
}

func readKey(path string) (*hostKey, error) {
	data, err := files.Read(path, maxKeyFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("cannot read the host key: %w", err)
	case len(data) > maxKeyFile:
		return nil, fmt.Errorf("%s is too large to be a host key", path)
	}
	return &hostKey{path, data}, nil
}

// differsFrom reports whether installing the key would replace another.
func (k *hostKey) differsFrom(path string) bool {
	other, err := readKey(path)
	return k != nil && (err != nil || (other != nil && !bytes.Equal(other.data, k.data)))
}

// install copies the key, and the public half that is kept beside it.
func (k *hostKey) install(path string, owner fs.FileInfo) error {
	if k == nil {
		return nil
	}
	if _, err := prepareFolder(filepath.Dir(path), owner); err != nil {
		return err
	}
	if err := installCopy(k.path, path, owner); err != nil {
		return err
	}
	err := installCopy(k.path+".pub", path+".pub", owner)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.Remove(path + ".pub") // it would be the old key's
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func installCopy(from, to string, owner fs.FileInfo) error {
	original, err := os.Stat(from)
	if err != nil {
		return err
	}
	scratch, err := files.NewScratch(filepath.Dir(to))
	if err != nil {
		return err
	}
	defer scratch.Remove()
	finished := filepath.Join(scratch.Path, "key")
	if err := copyFile(from, finished); err != nil {
		return err
	}
	if err := keepAccess(finished, to, original, owner); err != nil {
		return err
	}
	return files.Replace(finished, to)
}
