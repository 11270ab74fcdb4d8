package keys

import (
	"slices"
	"testing"
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
)

func TestEnterIsFreshAfterAPauseAndALineEndIsOneKey(t *testing.T) {
	var reader Reader
	start := time.Now()
	for _, c := range []struct {
		after  time.Duration
		repeat bool
	}{{0, false}, {660 * time.Millisecond, true}, {700 * time.Millisecond, true}, {2 * time.Second, false}} {
		if press, _ := reader.Read(Press(tea.KeyEnter), start.Add(c.after)); press.IsRepeat != c.repeat {
			t.Errorf("after %v a repeat: %t", c.after, press.IsRepeat)
		}
	}
	if _, isKey := reader.Read(tea.KeyPressMsg{Code: 'j', Mod: tea.ModCtrl}, start); isKey {
		t.Error("a line feed after a return is a second enter")
	}
}

// A letter that is a command in a game cannot begin a typed move, so each must be in the list that the picker is given.
func TestNoTwoCommandsOfAGameShareALetterOnAnyLayout(t *testing.T) {
	owners := map[string]string{}
	for _, binding := range []key.Binding{Up, Down, Left, Right, Help, Quit, Hint, Coach, Undo, Review, Map, Rematch, Next, Resign, Claim, Fill} {
		for _, spelling := range binding.Keys() {
			if owner := owners[spelling]; owner != "" && owner != binding.Help().Desc {
				t.Errorf("%s is both %s and %s", spelling, owner, binding.Help().Desc)
			}
			owners[spelling] = binding.Help().Desc
			if !slices.Contains(InGame.Keys(), spelling) {
				t.Errorf("%s could begin a typed move", spelling)
			}
		}
	}
}

func TestEveryKeyInAnEntryOfTheHelpLineCanBePressed(t *testing.T) {
	for entry, want := range map[string][]Label{
		"enter":     {{"enter", tea.KeyEnter, 0}},
		"↑↓ or 1-3": {{"↑", tea.KeyUp, 0}, {"↓", tea.KeyDown, 1}},
		"+ -":       {{"+", '+', 0}, {"-", '-', 2}},
		"home end":  {{"home", tea.KeyHome, 0}, {"end", tea.KeyEnd, 5}},
	} {
		if got := LabelsIn(entry); !slices.Equal(got, want) {
			t.Errorf("%q has %v", entry, got)
		}
	}
}
