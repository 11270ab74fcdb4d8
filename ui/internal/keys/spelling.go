package keys

import (
	"strings"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
)

// repeatGap is longer than a keyboard waits before it repeats a held key, which is 250 to 660 ms.
const repeatGap = 750 * time.Millisecond

// layouts give what each letter key types in layouts that have no Latin letters, with
// a space where that is no letter. A terminal sends only what was typed, not the key.
var layouts = []string{
	"фисвуапршолдьтщзйкыегмцчня", // Russian
	"фисвуапршолдьтщзйкіегмцчня", // Ukrainian
	"αβψδεφγηιξκλμνοπ ρστθωςχυζ", // Greek
	"שנבגקכעיןחלךצמםפ רדאוה סטז", // Hebrew
}

// onEveryLayout returns a Latin letter, and what its key types on the other layouts.
func onEveryLayout(letter rune) []string {
	spellings := []string{string(letter)}
	for _, layout := range layouts {
		typed := []rune(layout)[unicode.ToLower(letter)-'a']
		if unicode.IsUpper(letter) {
			typed = unicode.ToUpper(typed)
		}
		if typed != ' ' {
			spellings = append(spellings, string(typed))
		}
	}
	return spellings
}

// Foreign reports whether a key typed a letter that is on none of the layouts that we know.
func Foreign(press tea.KeyPressMsg) bool {
	return strings.ContainsFunc(strings.ToLower(press.Text), func(r rune) bool {
		return r > unicode.MaxASCII && unicode.IsLetter(r) && !strings.ContainsRune(strings.Join(layouts, ""), r)
	})
}

// controlKeys are what some terminals send for a key that has a name.
var controlKeys = map[rune]rune{'h': tea.KeyBackspace, 'i': tea.KeyTab, 'j': tea.KeyEnter, 'm': tea.KeyEnter, '[': tea.KeyEscape}

// keypad are the keypad's keys that do what others do.
var keypad = map[rune]rune{
	tea.KeyKpEnter: tea.KeyEnter, tea.KeyKpUp: tea.KeyUp, tea.KeyKpDown: tea.KeyDown, tea.KeyKpLeft: tea.KeyLeft, tea.KeyKpRight: tea.KeyRight,
	tea.KeyKpHome: tea.KeyHome, tea.KeyKpEnd: tea.KeyEnd, tea.KeyKpPgUp: tea.KeyPgUp, tea.KeyKpPgDown: tea.KeyPgDown,
	tea.KeyFind: tea.KeyHome, tea.KeySelect: tea.KeyEnd,
}

// Reader gives each key one spelling, whichever the terminal used. The zero value is ready.
type Reader struct {
	// lastEnter is when the last key came, if that was enter.
	lastEnter time.Time
	// afterReturn means that the last key was a carriage return.
	afterReturn bool
}

// Read returns the key as the bindings spell it, or false if it was only the rest of the last one.
// Few terminals say that a key is being held, so an enter that closely follows another is marked as a repeat.
func (r *Reader) Read(press tea.KeyPressMsg, now time.Time) (tea.KeyPressMsg, bool) {
	press.Mod &^= tea.ModCapsLock | tea.ModNumLock | tea.ModScrollLock
	endsLine := r.afterReturn && press.Code == 'j' && press.Mod == tea.ModCtrl
	r.afterReturn = press.Code == tea.KeyEnter
	if endsLine {
		return press, false
	}
	press = respelled(press)
	if press.Code == tea.KeyEnter {
		press.IsRepeat = press.IsRepeat || now.Sub(r.lastEnter) < repeatGap
		r.lastEnter = now
	} else {
		r.lastEnter = time.Time{}
	}
	return press, true
}

func respelled(press tea.KeyPressMsg) tea.KeyPressMsg {
	if named, ok := controlKeys[press.Code]; ok && press.Mod == tea.ModCtrl {
		return tea.KeyPressMsg{Code: named}
	}
	if same, ok := keypad[press.Code]; ok {
		return tea.KeyPressMsg{Code: same, IsRepeat: press.IsRepeat}
	}
	switch {
	case press.Code >= tea.KeyKp0 && press.Code <= tea.KeyKp9:
		return digit(press.Code - tea.KeyKp0)
	case press.Code >= '０' && press.Code <= '９': // from a Chinese or Japanese input method
		return digit(press.Code - '０')
	case press.Code == tea.KeyBackspace, press.Code == tea.KeyEnter && press.Mod == tea.ModShift:
		press.Mod = 0
	}
	return press
}

func digit(n rune) tea.KeyPressMsg { return tea.KeyPressMsg{Code: '0' + n, Text: string('0' + n)} }
