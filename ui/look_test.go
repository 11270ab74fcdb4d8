//go:build unix

package ui

import (
	"image/color"
	"math"
	"regexp"
	"testing"

	"github.com/recess/recess/game/castle"
)

func TestResizingKeepsTheGame(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, heaps(19, 90))
	s.resize(10, 3)
	s.See("Recess", "needs")
	s.resize(1, 1)
	s.resize(300, 90)
	s.Match(` {90}.*Heap 1   19`)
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

func luminance(c color.Color) float64 {
	linear := func(v uint32) float64 { return math.Pow((float64(v)/0xffff+0.055)/1.055, 2.4) }
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func TestTextStandsOutFromEitherBackground(t *testing.T) {
	t.Parallel()
	for _, background := range []color.Color{color.Black, color.White} {
		s := run(t, Options{Visit: visitOf(t, seeded(castle.Name, 1))}, background, "COLORTERM=truecolor")
		s.Until("legible text", func(string, bool) bool {
			inks, paper := s.Inks(), luminance(background)+0.05
			for _, ink := range inks {
				if text := luminance(ink) + 0.05; max(text, paper)/min(text, paper) < 2.5 {
					return false
				}
			}
			return len(inks) > 50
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
			{enter + "c", "Coach on"}, {"m", "your game"}, {esc + esc + "j" + enter + enter, "round 2"}, {"v", "Chance for you"},
			{esc + esc + "j" + enter, "Tide"}, {esc + "j" + enter, "Puddle Cove"},
		} {
			s.Type(step[0])
			s.See(step[1])
		}
		if found := regexp.MustCompile(c.forbidden).FindString(s.Raw()); found != "" {
			t.Errorf("%s: the output has %q", name, found)
		}
	}
}
