package catalog

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/text"
)

// ErrNoKit means that a name is neither a built-in kit nor a file.
var ErrNoKit = errors.New("there is no kit")

// LoadKit returns a built-in kit by its name, or reads a kit file.
func LoadKit(nameOrPath string) (castle.Kit, error) {
	var names []string
	for _, kit := range castle.Kits() {
		if strings.EqualFold(kit.Name, nameOrPath) {
			return kit, nil
		}
		names = append(names, kit.Name)
	}
	data, err := ReadFile(nameOrPath, castle.MaxKitSize)
	if errors.Is(err, fs.ErrNotExist) {
		return castle.Kit{}, fmt.Errorf("%w %q; give %s, or the path of a kit file", ErrNoKit, nameOrPath, strings.Join(names, ", "))
	} else if err != nil {
		return castle.Kit{}, err
	}
	kit, err := castle.ParseKit(data)
	if err != nil {
		return castle.Kit{}, fmt.Errorf("%s: %w", nameOrPath, err)
	}
	if kit.Name == "" {
		kit.Name = text.Name(strings.TrimSuffix(filepath.Base(nameOrPath), filepath.Ext(nameOrPath)))
	}
	return kit, nil
}

// ReadFile stops one byte past the limit, which is enough for its reader to refuse it.
func ReadFile(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit+1))
}

// ReadHeaps reads heap sizes that are separated by commas or spaces.
func ReadHeaps(typed string) ([]int, error) {
	heaps := []int{}
	for field := range strings.FieldsSeq(strings.ReplaceAll(typed, ",", " ")) {
		heap, ok := text.Whole(field)
		if !ok {
			return nil, fmt.Errorf("heaps are whole numbers, such as 19,90, not %q", text.Excerpt(field))
		}
		heaps = append(heaps, heap)
	}
	return heaps, nil
}

// ReadSeed reads any whole number of up to 64 bits, with or without a sign.
func ReadSeed(typed string) (*game.Seed, error) {
	typed = strings.TrimSpace(typed)
	if seed, err := strconv.ParseInt(typed, 10, 64); err == nil {
		return new(game.Seed(seed)), nil
	}
	if seed, err := strconv.ParseUint(typed, 10, 64); err == nil {
		return new(game.Seed(seed)), nil
	}
	return nil, fmt.Errorf("a seed is a whole number of up to 19 digits, not %q", text.Excerpt(typed))
}
