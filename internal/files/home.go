package files

import (
	"os"
	"os/user"
	"path/filepath"
	"strings"
)

// Expand reads a leading ~ or ~name as a home folder. A shell does not do so
// after an equals sign or in quotes, and nobody does for a path typed in a form.
func Expand(path string) string {
	if !strings.HasPrefix(path, "~") {
		return path
	}
	name, rest, _ := strings.Cut(filepath.ToSlash(path[1:]), "/")
	home, err := homeOf(name)
	if err != nil {
		return path
	}
	return filepath.Join(home, rest)
}

func homeOf(name string) (string, error) {
	if name == "" {
		return os.UserHomeDir()
	}
	owner, err := user.Lookup(name)
	if err != nil {
		return "", err
	}
	return owner.HomeDir, nil
}
