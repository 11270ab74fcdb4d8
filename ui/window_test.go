//go:build unix

package ui_test

import (
	"image/color"
	"regexp"
	"testing"

	"github.com/recess/recess/internal/testkit/termtest"
	"github.com/recess/recess/ui"
	"github.com/recess/recess/ui/internal/uitest"
)

func TestResizingKeepsTheGame(t *testing.T) {
	t.Parallel()
	s := uitest.RunGame(t, uitest.Heaps(19, 90))
	s.Resize(10, 3)
	s.See("Recess", "needs")
	s.Resize(1, 1)
	s.Resize(300, 90)
	s.Match(` {30}▸ Heap 1   19`)
	s.Resize(40, 12)
	s.See("Heap 2   90", "enter take  ? help")
	s.Resize(10, 3)
	s.See("Recess")
	s.Type("q")
	s.Ended()
}

func TestTheThemeFollowsTheTerminalsBackground(t *testing.T) {
	t.Parallel()
	for _, background := range []color.Color{color.Black, color.White} {
		s := uitest.Run(t, ui.Options{}, background, "COLORTERM=truecolor")
		s.Until("a page like the background", func(string, bool) bool {
			page := s.BackgroundAt(0, 23)
			return page != nil && uitest.Contrast(page, background) < 1.5
		})
	}
}

func TestPoorTerminalsGetOnlyWhatTheyCanShow(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		env       string
		ascii     bool
		forbidden string
	}{
		"16 colours": {"TERM=xterm", false, `[34]8;[25];`},
		"no colour":  {"NO_COLOR=yes", false, `\x1b\[([\d;]*;)?([349][0-8]|10[0-7])[;m]`},
		"ASCII":      {"LANG=C", true, `[^\x00-\x7f]`},
	} {
		s := uitest.Run(t, ui.Options{NoAnimation: true, ASCII: c.ascii}, color.Black, c.env)
		for _, step := range [][2]string{
			{termtest.Enter + "c", "Coach on"}, {"m", "your game"}, {termtest.Esc + termtest.Esc + "j" + termtest.Enter + termtest.Enter, "round 2"}, {"vy", "Chance for you"},
			{termtest.Esc + termtest.Esc + "jjj" + termtest.Enter + termtest.Enter, "Gull Harbour"}, {termtest.Enter, "tide in"},
		} {
			s.Type(step[0])
			s.See(step[1])
		}
		if found := regexp.MustCompile(c.forbidden).FindString(s.Raw()); found != "" {
			t.Errorf("%s: the output has %q", name, found)
		}
	}
}
