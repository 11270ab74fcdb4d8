package castle

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const garden = "name = \"Café garden\"\ngoal = 60\n\n[[tool]]\nname = \"trowel\"\nmin = 3\nmax = 9\n"

func edited(old, replacement string) string { return strings.Replace(garden, old, replacement, 1) }

func TestAKitAsPeopleSaveItReadsLikeTheCleanOne(t *testing.T) {
	want := Kit{Name: "Café garden", Goal: 60, Tools: []Tool{{"trowel", 3, 9}}}
	windows := strings.ReplaceAll(garden, "\n", "\r\n")
	notepad, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	bigEndian, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(garden)
	for name, file := range map[string]string{
		"clean": garden, "byte order mark": "\ufeff" + garden, "CRLF": windows,
		"UTF-16": notepad, "big-endian": bigEndian,
		"Min": edited("min", "Min"), "[[Tool]]": edited("[[tool]]", "[[Tool]]"),
		"quoted": edited("= 3", `= "3"`), "decimal": edited("= 3", "= 3.0"),
		"hexadecimal": edited("60", "0x3c"), "octal": edited("60", "0o74"), "binary": edited("60", "0b11_1100"),
		"underscore": edited("60", "6_0"), "signed": edited("60", "+60"), "quoted key": edited("min", `"Min"`),
		"inline":          "Name = 'Café garden'\ngoal = 60\nTOOL = [{NAME = 'trowel', Min = 3, max = 9}]",
		"no-break spaces": strings.ReplaceAll(garden, " ", "\u00a0"),
		"padded name":     edited("trowel", " trowel "), "no last line end": strings.TrimSpace(garden),
	} {
		if got, err := ParseKit([]byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, %v", name, got, err)
		}
	}
}

func TestABadKitIsRefusedWithItsPlaceAndCause(t *testing.T) {
	_, tool, _ := strings.Cut(garden, "\n\n")
	for want, file := range map[string]string{
		`line 6: unknown key "mni"`:                 edited("min = 3", "mni = 12"),
		`line 4: unknown key "tools"`:               edited("[[tool]]", "[[tools]]"),
		"tool 1 (trowel): min 10 is above max 1":    edited("min = 3\nmax = 9", "min = 10\nmax = 1"),
		"there are no tools":                        "goal = 50",
		"tool 2 (Trowel): tool 1 has the same name": garden + strings.Replace(tool, "trowel", "Trowel", 1),
		"tool 1 ([31mred): name has an escape code": edited("trowel", `\u001b[31mred`),
		"line 5":                                        edited("trowel", "\x1b[31mred"),
		"the kit's name has an escape code":             edited("Café", `\u202e`),
		"tool 1 (trowel): min must be at least 1":       edited("= 3", "= 0"),
		"tool 1 (trowel): max must be at most 500":      edited("= 9", "= 501"),
		"tool 1 (trowel): max is missing":               edited("max = 9", ""),
		`min must be a whole number of feet, not "3.5"`: edited("= 3", "= 3.5"),
		"the goal must be from 10 to 500":               edited("60", "9"),
		"name must not be a number":                     edited("trowel", "12"),
		"name must not be help":                         edited("trowel", "Quit"),
		"longer than 24":                                edited("trowel", strings.Repeat("铲", 25)),
		"tool 1: it needs a name":                       edited(`name = "trowel"`, ""),
		"line 8 (min = 4): key min is already defined":  garden + "MIN = 4",
		"line 5 (name = 7): wrong kind of value":        edited(`"trowel"`, "7"),
		"line 2 (goal): wrong kind of value":            edited("60", "{}"),
		"line 1 (goal): wrong kind of value":            "[goal]\n" + tool,
		"line 6 (min): wrong kind of value":             edited("= 3", "= [3]"),
		"key min is already defined":                    "tool = [{name = 'a', Min = 1, min = 3, max = 9}]",
		`line 1: unknown key "x"`:                       "goal.x = 1",
		"there are 31 tools":                            strings.Repeat(tool, 31),
		"at most 64 KiB":                                garden + strings.Repeat("#", MaxKitSize),
	} {
		if _, err := ParseKit([]byte(file)); err == nil || !strings.Contains(err.Error(), want) || strings.ContainsAny(err.Error(), "\x1b\n") {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestTextThatLooksLikeAKeyIsKept(t *testing.T) {
	kit, err := ParseKit([]byte(edited(`"trowel"`, "\"\"\"\nBig = Rake\"\"\"")))
	if err != nil || kit.Tools[0].Name != "Big = Rake" {
		t.Errorf("got %v, %v", kit, err)
	}
}

// Unknown keys should cost less than comments of the same size, as reading stops at the first.
func BenchmarkUnknownKeys(b *testing.B) {
	for name, format := range map[string]string{"keys": "k%d=1\n", "comments": "#%d=1\n"} {
		file := []byte(garden)
		for i := range 7500 {
			file = fmt.Appendf(file, format, i)
		}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := ParseKit(file); (err != nil) != (name == "keys") {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzParseKit(f *testing.F) {
	f.Add([]byte(garden))
	f.Add([]byte("\xff\xfeg\x00o\x00"))
	f.Add([]byte(`tool = [{name = "a", Min = "1", max = 2.0}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		kit, err := ParseKit(data)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Errorf("the error is not one plain line: %q", err)
			}
			return
		}
		if state := pick(t, kit, 0); len(state.Moves(0)) != len(kit.Tools) {
			t.Errorf("%v cannot be played", kit)
		}
	})
}

func TestAKitInAnotherEncodingIsRefusedWithTheWayToOpenIt(t *testing.T) {
	western, _ := charmap.Windows1252.NewEncoder().String(garden)
	czech, _ := charmap.Windows1250.NewEncoder().String(strings.NewReplacer("é", "e", "trowel", "rýč").Replace(garden))
	unmarked, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(garden)
	for file, want := range map[string]string{western: "line 1 is not UTF-8", czech: "line 5 is not UTF-8", unmarked: "no byte order mark"} {
		kit, err := ParseKit([]byte(file))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "save it as UTF-8") {
			t.Errorf("got %v, %v, want %q", kit, err, want)
		}
	}
}
