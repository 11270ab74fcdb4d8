package keys

import (
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
)

// labelled are the keys whose labels are not the character that they type.
var labelled = map[string]rune{
	"↑": tea.KeyUp, "↓": tea.KeyDown, "←": tea.KeyLeft, "→": tea.KeyRight,
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "space": tea.KeySpace, "tab": tea.KeyTab,
	"home": tea.KeyHome, "end": tea.KeyEnd,
}

// Labelled returns the code of the key that a label names, or false if it names none or several.
func Labelled(label string) (rune, bool) {
	if code, ok := labelled[label]; ok {
		return code, true
	}
	code, size := utf8.DecodeRuneInString(label)
	return code, size == len(label) && size == 1
}

// Press returns the message for a key, as a click on its label sends it.
func Press(code rune) tea.KeyPressMsg {
	press := tea.KeyPressMsg{Code: code}
	if code <= unicode.MaxASCII && unicode.IsPrint(code) {
		press.Text = string(code)
	}
	return press
}
