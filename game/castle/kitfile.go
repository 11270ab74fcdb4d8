package castle

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/recess/recess/internal/text"
)

// MaxKitSize is the most bytes in a kit file.
const MaxKitSize = 64 << 10

type kitFile struct {
	Name string     `toml:"name"`
	Goal written    `toml:"goal"`
	Tool []toolFile `toml:"tool"`
}

type toolFile struct {
	Name string  `toml:"name"`
	Min  written `toml:"min"`
	Max  written `toml:"max"`
}

// written is a number as the file spells it, so that 3, 3.0 and "3" read alike.
type written struct {
	text    string
	present bool
}

func (w *written) UnmarshalText(value []byte) error {
	*w = written{text: string(value), present: true}
	return nil
}

func (w written) whole(key string) (int, error) {
	if !w.present {
		return 0, fmt.Errorf("%s is missing; add a line such as %s = 5", key, key)
	}
	n, err := number(strings.TrimSpace(w.text))
	if err != nil || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return 0, fmt.Errorf("%s must be a whole number of feet, not %q", key, text.Excerpt(w.text))
	}
	return int(n), nil
}

// number tries decimal first, so that a quoted "010" is ten, and then TOML's 0x, 0o and 0b.
func number(spelled string) (float64, error) {
	if n, err := strconv.ParseFloat(spelled, 64); err == nil {
		return n, nil
	}
	n, err := strconv.ParseInt(spelled, 0, 64)
	return float64(n), err
}

// ParseKit reads a TOML kit file. Its error names the tool or the line at fault.
func ParseKit(data []byte) (Kit, error) {
	if len(data) > MaxKitSize {
		return Kit{}, fmt.Errorf("a kit file can be at most %d KiB", MaxKitSize>>10)
	}
	source, err := text.Decode(data)
	if err != nil {
		return Kit{}, err
	}
	source, err = checkKeys(strings.ReplaceAll(source, "\u00a0", " ")) // as pasted from a web page
	if err != nil {
		return Kit{}, err
	}
	var file kitFile
	if err := toml.Unmarshal([]byte(source), &file); err != nil {
		return Kit{}, text.Brief(explainTOML(err, source))
	}
	kit, err := file.kit()
	if err != nil {
		return Kit{}, err
	}
	return kit, kit.check()
}

// TOML writes the kit as a file that [ParseKit] reads.
func (k Kit) TOML() ([]byte, error) {
	type tool struct {
		Name string `toml:"name"`
		Min  int    `toml:"min"`
		Max  int    `toml:"max"`
	}
	file := struct {
		Name string `toml:"name"`
		Goal int    `toml:"goal"`
		Tool []tool `toml:"tool"`
	}{Name: k.Name, Goal: k.Goal}
	for _, t := range k.Tools {
		file.Tool = append(file.Tool, tool(t))
	}
	if err := k.check(); err != nil {
		return nil, err
	}
	return toml.Marshal(file)
}

func (f kitFile) kit() (kit Kit, err error) {
	kit = Kit{Name: strings.TrimSpace(f.Name), Goal: usualGoal}
	if f.Goal.present {
		kit.Goal, err = f.Goal.whole("goal")
		if err != nil {
			return Kit{}, err
		}
	}
	for i, entry := range f.Tool {
		tool := Tool{Name: strings.TrimSpace(entry.Name)}
		tool.Min, err = entry.Min.whole("min")
		if err == nil {
			tool.Max, err = entry.Max.whole("max")
		}
		if err != nil {
			return Kit{}, fmt.Errorf("%s: %w", label(i, tool.Name), err)
		}
		kit.Tools = append(kit.Tools, tool)
	}
	return kit, nil
}

func explainTOML(err error, source string) error {
	cause := text.Clean(strings.TrimPrefix(err.Error(), "toml: "))
	if strings.Contains(cause, "cannot decode") || strings.Contains(cause, "cannot store") {
		cause = wrongKind
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		lines := strings.Split(source, "\n")
		return fmt.Errorf("line %d (%s): %s", line, text.Excerpt(lines[min(max(line, 1), len(lines))-1]), cause)
	}
	return errors.New(cause)
}
