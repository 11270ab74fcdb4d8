package ui

import (
	"image/color"
	"strings"
	"sync"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

// ink is a Lip Gloss style reduced to the codes that it puts around text.
// Rendering a style takes microseconds, and a frame has hundreds of runs.
type ink struct{ on, off string }

func inkOf(style lipgloss.Style) ink {
	on, off, _ := strings.Cut(style.Render("\x00"), "\x00")
	return ink{on, off}
}

func (i ink) paint(s string) string {
	if s == "" {
		return ""
	}
	return i.on + s + i.off
}

func (i ink) repeat(s string, count int) string { return i.paint(strings.Repeat(s, max(count, 0))) }

func (i ink) paintAll(lines []string) []string {
	for n, line := range lines {
		lines[n] = i.paint(line)
	}
	return lines
}

// over is this ink on another's background.
func (i ink) over(background ink) ink { return ink{i.on + background.on, max(i.off, background.off)} }

// look is what a terminal can show.
type look struct {
	dark    bool
	profile colorprofile.Profile
	ascii   bool
}

// swatch is one colour for dark and for light, each exact and out of 16.
// Of the 16, yellow and cyan cannot be trusted on a light background.
type swatch struct{ dark, light, dark16, light16 string }

func (l look) color(s swatch) color.Color {
	few := l.profile <= colorprofile.ANSI
	switch {
	case l.dark && few:
		return lipgloss.Color(s.dark16)
	case l.dark:
		return lipgloss.Color(s.dark)
	case few:
		return lipgloss.Color(s.light16)
	}
	return lipgloss.Color(s.light)
}

// hue tells one player, heap or tool from another.
type hue struct{ bright, shade, fill ink }

var hues = [...]struct{ bright, shade swatch }{
	{swatch{"#F6C85F", "#D2920A", "11", "4"}, swatch{"#C4963A", "#A06C00", "3", "4"}},
	{swatch{"#FF8F7A", "#D1493A", "9", "1"}, swatch{"#CC6553", "#9E3126", "1", "1"}},
	{swatch{"#7CD6A4", "#22885A", "10", "2"}, swatch{"#4FA578", "#166440", "2", "2"}},
	{swatch{"#B9A2FF", "#7655D9", "13", "5"}, swatch{"#8A72D6", "#563AA8", "5", "5"}},
	{swatch{"#6FBDFF", "#1F74C4", "12", "12"}, swatch{"#458CCB", "#145492", "4", "4"}},
	{swatch{"#F59BD0", "#BF3F8E", "14", "8"}, swatch{"#C06C9E", "#8F2A69", "6", "8"}},
}

type theme struct {
	look
	plain, bold, muted, faint  ink
	title, accent, good, bad   ink
	water, sand, chosen, stamp ink
	tones                      [trouble + 1]ink
	hues                       [len(hues)]hue
	// ground is a map's background, and trail the path across it.
	ground, trail hue
}

// themes never change, so all of a server's players share the few there are.
var themes sync.Map

func themeFor(l look) *theme {
	known, ok := themes.Load(l)
	if !ok {
		known, _ = themes.LoadOrStore(l, newTheme(l))
	}
	return known.(*theme)
}

func newTheme(l look) *theme {
	base := lipgloss.NewStyle()
	style := func(s swatch) lipgloss.Style { return base.Foreground(l.color(s)) }
	hueOf := func(bright, shade swatch) hue {
		return hue{inkOf(style(bright)), inkOf(style(shade)), inkOf(base.Background(l.color(bright)))}
	}
	accent := style(swatch{"#5EE0D0", "#00796F", "14", "4"})
	ground, trail := swatch{"#2F3139", "#E4E2DA", "0", "15"}, swatch{"#E8ECF4", "#23262E", "15", "0"}
	t := &theme{
		look:   l,
		bold:   inkOf(base.Bold(true)),
		muted:  inkOf(style(swatch{"#A3ABBD", "#585F6E", "7", "0"})),
		faint:  inkOf(style(swatch{"#73767F", "#969CA8", "8", "8"})),
		title:  inkOf(style(swatch{"#F6C85F", "#8F5F00", "11", "4"}).Bold(true)),
		accent: inkOf(accent),
		chosen: inkOf(accent.Bold(true)),
		good:   inkOf(style(swatch{"#7CE08E", "#1B7A36", "10", "2"})),
		bad:    inkOf(style(swatch{"#FF8080", "#C22B2B", "9", "1"})),
		water:  inkOf(style(hues[4].bright)),
		sand:   inkOf(style(swatch{"#9C8557", "#CDB57F", "3", "8"})),
		stamp:  inkOf(style(swatch{"#11131A", "#FFFFFF", "0", "15"}).Bold(true)),
		ground: hueOf(ground, ground),
		trail:  hueOf(trail, trail),
	}
	t.tones = [...]ink{calm: t.plain, cheer: t.good, advice: t.accent, trouble: t.bad}
	for i, h := range hues {
		t.hues[i] = hueOf(h.bright, h.shade)
	}
	return t
}

func (t *theme) hue(index int) hue { return t.hues[index%len(t.hues)] }

// colourful reports whether colour alone can carry a picture.
func (t *theme) colourful() bool { return t.profile >= colorprofile.ANSI && !t.ascii }

// pointer marks the chosen row, so that colour is never the only signal.
func (t *theme) pointer(chosen bool, label string) string {
	if chosen {
		return t.chosen.paint("▸ " + label)
	}
	return "  " + label
}

// meter is a bar of w cells, filled in proportion.
func (t *theme) meter(fill ink, part, whole, w int) string {
	filled := clamp(part*w/max(whole, 1), min(part, 1), w)
	return fill.repeat("█", filled) + t.faint.repeat("·", w-filled)
}
