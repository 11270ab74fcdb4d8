package castle

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/text"
)

// Name is the game's name in commands and records.
const Name game.Name = "castle"

const (
	maxTools         = 30
	maxFeet          = 500
	minGoal, maxGoal = 10, 500
	usualGoal        = 100
)

var (
	promptWords = []string{"help", "hint", "undo", "quit"}
	numeral     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?\d*\.?\d+$`) })
)

// Tool adds from Min to Max feet, both included.
type Tool struct {
	Name string `json:"name"`
	Min  int    `json:"min"`
	Max  int    `json:"max"`
}

// Average is the feet that the tool adds in the long run.
func (t Tool) Average() float64 { return float64(t.Min+t.Max) / 2 }

func (t Tool) outcomes() int { return t.Max - t.Min + 1 }

// Kit is the game's setup: the tools on offer and the height to reach.
type Kit struct {
	Name string `json:"name"`
	Goal int    `json:"goal"`
	// Tools are one slice of structs, rather than parallel arrays of names, minimums
	// and maximums. A tool's three values can then never get out of step, a kit can
	// have any number of tools, and one tool can be passed around as one value.
	Tools []Tool `json:"tools"`
}

// Game returns [Name].
func (Kit) Game() game.Name { return Name }

// Seats is always two.
func (Kit) Seats() int { return 2 }

// Start returns the opening [State].
func (k Kit) Start() (game.State, error) {
	if err := k.check(); err != nil {
		return nil, err
	}
	return State{kit: k.clone()}, nil
}

func (k Kit) clone() Kit {
	k.Tools = slices.Clone(k.Tools)
	return k
}

func (k Kit) check() error {
	if err := checkText(k.Name); err != nil {
		return fmt.Errorf("the kit's %w", err)
	}
	switch {
	case k.Goal < minGoal || k.Goal > maxGoal:
		return fmt.Errorf("the goal must be from %d to %d, not %d", minGoal, maxGoal, k.Goal)
	case len(k.Tools) == 0:
		return errors.New("there are no tools; add a [[tool]] with a name, a min and a max")
	case len(k.Tools) > maxTools:
		return fmt.Errorf("there are %d tools; keep at most %d", len(k.Tools), maxTools)
	}
	for i, tool := range k.Tools {
		if err := tool.check(k.Tools[:i]); err != nil {
			return fmt.Errorf("%s: %w", label(i, tool.Name), err)
		}
	}
	return nil
}

func (t Tool) check(earlier []Tool) error {
	sameName := func(name string) bool { return strings.EqualFold(name, t.Name) }
	twin := slices.IndexFunc(earlier, func(other Tool) bool { return sameName(other.Name) })
	switch {
	case t.Name == "":
		return errors.New("it needs a name")
	case t.Name != strings.TrimSpace(t.Name):
		return errors.New("name must not start or end with a space")
	case numeral().MatchString(t.Name):
		return errors.New("name must not be a number")
	case slices.ContainsFunc(promptWords, sameName):
		return fmt.Errorf("name must not be %s, which are commands", text.List(promptWords, "or"))
	case twin >= 0:
		return fmt.Errorf("tool %d has the same name; rename one", twin+1)
	case t.Min < 1:
		return fmt.Errorf("min must be at least 1, not %d", t.Min)
	case t.Min > t.Max:
		return fmt.Errorf("min %d is above max %d; swap them", t.Min, t.Max)
	case t.Max > maxFeet:
		return fmt.Errorf("max must be at most %d, not %d", maxFeet, t.Max)
	}
	return checkText(t.Name)
}

func checkText(name string) error {
	switch {
	case text.Clean(name) != name:
		return errors.New("name has an escape code or another control character; remove it")
	case utf8.RuneCountInString(name) > text.MaxName:
		return fmt.Errorf("name is longer than %d characters; shorten it", text.MaxName)
	}
	return nil
}

func label(index int, name string) string {
	if name == "" {
		return fmt.Sprintf("tool %d", index+1)
	}
	return fmt.Sprintf("tool %d (%s)", index+1, text.Excerpt(name))
}
