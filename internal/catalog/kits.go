package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/files"
	"github.com/recess/recess/internal/text"
)

// FileError is a fault in a file that an option names, rather than in the option.
type FileError struct{ error }

// firstKits have always been built in. A script may have its own file under any other name.
var firstKits = []string{"standard", "classic", "machinery"}

func namesOwnFile(name string) bool {
	if slices.Contains(firstKits, strings.ToLower(name)) {
		return false
	}
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// LoadKit returns a built-in kit by its name, or reads a kit file.
func LoadKit(nameOrPath string) (castle.Kit, error) {
	var names []string
	for _, kit := range castle.Kits() {
		if strings.EqualFold(kit.Name, nameOrPath) && !namesOwnFile(nameOrPath) {
			return kit, nil
		}
		names = append(names, kit.Name)
	}
	data, err := files.Read(nameOrPath, castle.MaxKitSize)
	if errors.Is(err, fs.ErrNotExist) {
		return castle.Kit{}, fmt.Errorf("there is no kit %q; give %s, or the path of a kit file", nameOrPath, strings.Join(names, ", "))
	}
	if err != nil {
		return castle.Kit{}, FileError{err}
	}
	kit, err := castle.ParseKit(data)
	if err != nil {
		return castle.Kit{}, FileError{fmt.Errorf("%s: %w", nameOrPath, err)}
	}
	if kit.Name == "" {
		kit.Name = text.Name(strings.TrimSuffix(filepath.Base(nameOrPath), filepath.Ext(nameOrPath)))
	}
	return kit, nil
}

func (o Offer) kitNamed(name string) (castle.Kit, error) {
	var names []string
	for _, kit := range o.Kits {
		if text.SameName(kit.Name, name) {
			return kit, nil
		}
		names = append(names, kit.Name)
	}
	return castle.Kit{}, fmt.Errorf("there is no kit %q here; give %s", text.Excerpt(name), text.List(names, "or"))
}
