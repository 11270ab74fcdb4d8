//go:build unix

package ui

import (
	"errors"
	"image/color"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/ui/internal/keys"
)

func TestMovesTypedAheadNeverJoin(t *testing.T) {
	d := drive(t, Options{Visit: visitOf(t, heaps(999))})
	d.press("1⏎4⏎9⏎")
	d.see("It was not your turn, so 9 was not played")
	d.see("your move")
	d.press("⏎")
	d.see(`3 You +9 from 1`)
}

func TestKeysWorkHoweverTheyAreSpelled(t *testing.T) {
	for name, typed := range map[string]string{
		"0x08":             "49\x08\r",
		"delete":           "49\x7f\r",
		"ctrl+backspace":   "49\x1b[127;5u\r",
		"line feed":        "4\n",
		"keypad":           "\x1bOt\x1bOM",
		"full-width digit": "４\r",
		"Caps Lock":        "L\r",
		"Russian":          "д\r",
		"Greek capital":    "Λ\r",
	} {
		t.Run(name, func(t *testing.T) {
			s := gameScreen(t, heaps(999))
			s.Type(typed)
			s.Match(`1 You +4 from 1`)
		})
	}
}

func TestEverySpellingOfQQuitsAndAnUnknownLetterSaysSo(t *testing.T) {
	d := drive(t, Options{})
	for _, letter := range "qQйЙ" {
		if cmd := d.command(letter); cmd == nil || cmd() != tea.Quit() {
			t.Errorf("%c does not quit", letter)
		}
	}
	d.press("ض")
	d.see("Cannot tell which key ض is on")
	d = drive(t, Options{Visit: visitOf(t, heaps(9))})
	d.press("ض")
	d.see("Cannot tell which key ض is on")
}

func TestAToolInAnotherScriptCanStillBeTyped(t *testing.T) {
	s := gameScreen(t, kit(castle.Tool{Name: "совок", Min: 1, Max: 1}, castle.Tool{Name: "лопата", Min: 7, Max: 7}))
	s.Type("лопата", enter)
	s.See("You  7 ft", "лопата +7")
}

func TestHoldingEnterMovesForOnePerson(t *testing.T) {
	plan := heaps(50)
	plan.People = 2
	d := drive(t, Options{NoAnimation: true, Visit: visitOf(t, plan)})
	d.press("⏎⏎⏎⏎")
	d.see(`Heap 1   49 .*Enter may be held down`)
	d.press("4⏎")
	d.see(`Heap 1   45 `)
}

func TestEnterIsFreshAfterAPauseAndALineEndIsOneKey(t *testing.T) {
	var reader keys.Reader
	start := time.Now()
	for _, c := range []struct {
		after  time.Duration
		repeat bool
	}{{0, false}, {660 * time.Millisecond, true}, {700 * time.Millisecond, true}, {2 * time.Second, false}} {
		if press, _ := reader.Read(keyOf('⏎'), start.Add(c.after)); press.IsRepeat != c.repeat {
			t.Errorf("after %v a repeat: %t", c.after, press.IsRepeat)
		}
	}
	if _, isKey := reader.Read(tea.KeyPressMsg{Code: 'j', Mod: tea.ModCtrl}, start); isKey {
		t.Error("a line feed after a return is a second enter")
	}
}

func TestCtrlLRedraws(t *testing.T) {
	s := run(t, Options{}, color.Black)
	s.Scribble("\x1b7\x1b[2;1HNOISE\x1b8")
	s.See("NOISE")
	s.Type("\x0c")
	s.Until("a clean screen", func(screen string, _ bool) bool {
		return strings.Contains(screen, "help") && !strings.Contains(screen, "NOISE")
	})
}

func TestColumnsHoldHoweverARendererCounts(t *testing.T) {
	var tools []castle.Tool
	for _, name := range []string{"👨\u200d👩\u200d👧 rake", "❤\ufe0f", "👍🏽", "🇳🇴", "फावड़ा", "铲子", "ra\u0302teau"} {
		tools = append(tools, castle.Tool{Name: name, Min: 1, Max: 9})
	}
	d := drive(t, Options{Visit: visitOf(t, kit(tools...))})
	d.Update(tea.WindowSizeMsg{Width: 80, Height: 36})
	d.press("c")
	d.see("%")
	wantWholeRows := func(width func(string) int) {
		t.Helper()
		rows := 0
		for line := range strings.SplitSeq(d.screen(), "\n") {
			if strings.Contains(line, "1 to 9") && strings.Contains(line, "%") {
				rows++
				if width(line) != 80 {
					t.Errorf("%d columns: %s", width(line), line)
				}
			}
		}
		if rows != len(tools) {
			t.Errorf("saw %d rows:\n%s", rows, d.screen())
		}
	}
	wantWholeRows(ansi.StringWidthWc)
	d.Update(tea.ModeReportMsg{Mode: ansi.ModeUnicodeCore, Value: ansi.ModeReset})
	wantWholeRows(ansi.StringWidth)
}

func TestAnEmbeddedModelLeavesItsHostAlone(t *testing.T) {
	d := drive(t, Options{Embedded: true})
	if got := d.command('q')(); got != (QuitMsg{}) {
		t.Errorf("q sent %T", got)
	}
	d.Update(errors.New("the host's trouble"))
	if strings.Contains(d.screen(), "trouble") {
		t.Error("the host's error is shown")
	}
	d.Update(ErrorMsg{errors.New("meant for the player")})
	d.see("Meant for the player")
}
