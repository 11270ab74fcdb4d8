package keys

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// labelled are the keys whose labels are not the character that they type.
var labelled = map[string]rune{
	"↑": tea.KeyUp, "↓": tea.KeyDown, "←": tea.KeyLeft, "→": tea.KeyRight,
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "space": tea.KeySpace, "tab": tea.KeyTab,
	"home": tea.KeyHome, "end": tea.KeyEnd,
	"ctrl+d": ansi.EOT, "ctrl+o": ansi.SI,
}

// inPairs are the words that tell apart the keys that share an entry of the help line.
var inPairs = map[string]string{
	"↑": "up", "↓": "down", "←": "left", "→": "right",
	"+": "more", "-": "less", "n": "next", "p": "previous", "home": "first", "end": "last",
}

// Which says which of an entry's several keys a label is, such as "up".
func (l Label) Which() string { return cmp.Or(inPairs[l.Text], l.Text) }

// Label is one key that an entry of the help line names.
type Label struct {
	Text string
	Code rune
	// Column is where the label starts in the entry.
	Column int
}

// LabelsIn returns the keys that an entry of the help line names: one for "enter", and two for "↑↓ or 1-3".
func LabelsIn(entry string) []Label {
	var labels []Label
	column := 0
	for word := range strings.SplitSeq(entry, " ") {
		parts := []string{word}
		if strings.ContainsAny(word, "←↑↓→") {
			parts = strings.Split(word, "")
		}
		for _, part := range parts {
			if len(part) == 1 {
				labels = append(labels, Label{part, rune(part[0]), column})
			} else if code, isNamed := labelled[part]; isNamed {
				labels = append(labels, Label{part, code, column})
			}
			column += utf8.RuneCountInString(part)
		}
		column++
	}
	return labels
}

// Press returns the message for a key, as a click on its label sends it.
func Press(code rune) tea.KeyPressMsg {
	if code == ansi.EOT || code == ansi.SI {
		return tea.KeyPressMsg{Code: 'a' + code - ansi.SOH, Mod: tea.ModCtrl}
	}
	press := tea.KeyPressMsg{Code: code}
	if code <= unicode.MaxASCII && unicode.IsPrint(code) {
		press.Text = string(code)
	}
	return press
}
