package castle

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"github.com/recess/recess/internal/text"
)

// MaxKitSize is the most bytes in a kit file.
const MaxKitSize = 64 << 10

var leadingKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t\[]*[A-Za-z]+[ \t]*[=\]]`)
})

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
	n, err := strconv.ParseFloat(strings.TrimSpace(w.text), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return 0, fmt.Errorf("%s must be a whole number of feet, not %q", key, text.Excerpt(w.text))
	}
	return int(n), nil
}

// ParseKit reads a TOML kit file. Its error names the tool or the line at fault.
func ParseKit(data []byte) (Kit, error) {
	if len(data) > MaxKitSize {
		return Kit{}, fmt.Errorf("a kit file can be at most %d KiB", MaxKitSize>>10)
	}
	source := strings.ReplaceAll(text.Decode(data), "\u00a0", " ") // as pasted from a web page
	// With one spelling of each key, TOML itself catches a Min beside a min.
	source = leadingKey().ReplaceAllStringFunc(source, strings.ToLower)
	var file kitFile
	if err := toml.NewDecoder(strings.NewReader(source)).DisallowUnknownFields().Decode(&file); err != nil {
		return Kit{}, explainTOML(err, source)
	}
	kit, err := file.kit()
	if err != nil {
		return Kit{}, err
	}
	return kit, kit.check()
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
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ := first.Position()
		key := first.Key()
		return fmt.Errorf("line %d: unknown key %q; a kit has name, goal and [[tool]], and a tool has name, min and max",
			line, text.Excerpt(key[len(key)-1]))
	}
	cause := text.Clean(strings.TrimPrefix(err.Error(), "toml: "))
	if strings.Contains(cause, "cannot decode") || strings.Contains(cause, "cannot store") {
		cause = `wrong kind of value; write [[tool]], name = "text" and min = 3`
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		lines := strings.Split(source, "\n")
		return fmt.Errorf("line %d (%s): %s", line, text.Excerpt(lines[min(max(line, 1), len(lines))-1]), cause)
	}
	return errors.New(cause)
}
