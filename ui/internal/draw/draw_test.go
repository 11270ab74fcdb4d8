package draw

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

func TestWrapBreaksAtSpacesAndLosesNothing(t *testing.T) {
	for text, want := range map[string][]string{
		"":               nil,
		"one two":        {"one two"},
		"one two three":  {"one two", "three"},
		"a abcdefghijkl": {"a", "abcdefg", "hijkl"},
		"铲子铲子铲子":         {"铲子铲", "子铲子"},
	} {
		if got := Wrap(text, 7); !slices.Equal(got, want) {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestNothingIsDrawnOutsideItsAreaAndACutIsReported(t *testing.T) {
	theme := ThemeFor(Display{Profile: colorprofile.ASCII})
	picture := func(a Area) {
		part := a.Part(1, 1, 3, 1)
		part.Canvas().Box(-9, -9, 99, 99, RGB(0, Black).As(Solid))
		part.Write(2, 0, theme.Plain.Of("铲"))
		part.Write(0, 0, theme.Plain.Of("a"))
	}
	if got := ansi.Strip(Frame(theme, Size{5, 3}, picture)); got != "     \n a██ \n     " {
		t.Errorf("the frame is %q", got)
	}
	if cut := Cut(theme, Size{5, 3}, picture); cut != "铲" {
		t.Errorf("%q was cut", cut)
	}
}

func TestTextCannotCarryAnEscapeCodeToTheTerminal(t *testing.T) {
	theme := ThemeFor(Display{Profile: colorprofile.ASCII})
	frame := Frame(theme, Size{20, 1}, func(a Area) { a.Write(0, 0, theme.Plain.Of("a\x1b[2J\nb\a")) })
	if strings.ContainsAny(frame, "\x1b\n\a") {
		t.Errorf("the frame is %q", frame)
	}
}

func TestEveryColourAmong256IsItsOwnNearest(t *testing.T) {
	for number := 16; number < 256; number++ {
		exact := exactly(ansi.IndexedColor(number), Black)
		if _, got := exact.among256(); got != number {
			t.Errorf("colour %d became %d", number, got)
		}
	}
}
