//go:build unix

package ui

import (
	"image/color"
	"regexp"
	"testing"
)

func TestResizingKeepsTheGame(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, heaps(19, 90))
	s.resize(10, 3)
	s.See("Recess", "needs")
	s.resize(1, 1)
	s.resize(300, 90)
	s.Match(` {30}▸ Heap 1   19`)
	s.resize(40, 12)
	s.See("Heap 2   90", "enter take  ? help")
	s.resize(10, 3)
	s.See("Recess")
	s.Type("q")
	s.Ended()
}

func TestThirtyToolsScroll(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, kit(thirtyTools()...))
	s.See("1/30")
	s.Type("29")
	s.See("▸ 29 ", "29/30")
	s.Type(down, down, enter)
	s.See("round 2", "▸ 30 ")
}

func TestTheThemeFollowsTheTerminalsBackground(t *testing.T) {
	t.Parallel()
	for _, background := range []color.Color{color.Black, color.White} {
		s := run(t, Options{}, background, "COLORTERM=truecolor")
		s.Until("a page like the background", func(string, bool) bool {
			page := s.BackgroundAt(0, 23)
			return page != nil && contrast(page, background) < 1.5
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
		s := run(t, Options{NoAnimation: true, ASCII: c.ascii}, color.Black, c.env)
		for _, step := range [][2]string{
			{enter + "c", "Coach on"}, {"m", "your game"}, {esc + esc + "j" + enter + enter, "round 2"}, {"vy", "Chance for you"},
			{esc + esc + "jjj" + enter, "tide in"}, {esc + "j" + enter, "Gull Harbour"},
		} {
			s.Type(step[0])
			s.See(step[1])
		}
		if found := regexp.MustCompile(c.forbidden).FindString(s.Raw()); found != "" {
			t.Errorf("%s: the output has %q", name, found)
		}
	}
}
