package frame

import "testing"

func TestAColourCodeSaysOnlyWhatDiffers(t *testing.T) {
	blue := Style{Foreground: Numbered(33), Background: Exact(0x0102FF)}
	for _, c := range []struct {
		from Style
		to   Cell
		want string
	}{
		{blue, Cell{'a', blue}, ""},
		{Style{}, Cell{'a', blue}, "\x1b[38;5;33;48;2;1;2;255m"},
		{blue, Cell{'a', Style{Basic(9), blue.Background, Bold}}, "\x1b[1;91m"},
		{blue, Cell{' ', Style{Background: Basic(4)}}, "\x1b[44m"},
		{blue, Blank, "\x1b[0m"},
		{Style{Basic(1), 0, Bold}, Cell{'a', Style{Foreground: Basic(1)}}, "\x1b[0;31m"},
		{Style{Marks: Reversed}, Blank, "\x1b[0m"},
		{Style{}, Cell{' ', Style{Marks: Bold | Reversed}}, "\x1b[1;7m"},
	} {
		from := c.from
		if got := string(from.Become(nil, c.to)); got != c.want {
			t.Errorf("from %v to %v is %q, not %q", c.from, c.to, got, c.want)
		}
	}
}
