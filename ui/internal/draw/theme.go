package draw

import (
	"image/color"
	"sync"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
)

// Display is what a terminal can show.
type Display struct {
	Dark    bool
	Profile colorprofile.Profile
	ASCII   bool
}

// Colourful reports whether colour alone can carry a picture.
func (d Display) Colourful() bool { return d.Profile >= colorprofile.ANSI && !d.ASCII }

// swatch is one colour for dark and for light backgrounds, each exact and out of 16.
// Of the 16, yellow and cyan are often unreadable on a light background.
type swatch struct{ dark, light, dark16, light16 string }

func (d Display) color(s swatch) color.Color {
	sixteen := d.Profile <= colorprofile.ANSI
	switch {
	case d.Dark && sixteen:
		return lipgloss.Color(s.dark16)
	case d.Dark:
		return lipgloss.Color(s.dark)
	case sixteen:
		return lipgloss.Color(s.light16)
	}
	return lipgloss.Color(s.light)
}

// Hue tells one player, heap or tool from another. Fill is Bright as a background.
type Hue struct{ Bright, Shade, Fill Ink }

var hues = [...]struct{ bright, shade swatch }{
	{swatch{"#F6C85F", "#D2920A", "11", "4"}, swatch{"#C4963A", "#A06C00", "3", "4"}},
	{swatch{"#FF8F7A", "#D1493A", "9", "1"}, swatch{"#CC6553", "#9E3126", "1", "1"}},
	{swatch{"#7CD6A4", "#22885A", "10", "2"}, swatch{"#4FA578", "#166440", "2", "2"}},
	{swatch{"#B9A2FF", "#7655D9", "13", "5"}, swatch{"#8A72D6", "#563AA8", "5", "5"}},
	{swatch{"#6FBDFF", "#1F74C4", "12", "12"}, swatch{"#458CCB", "#145492", "4", "4"}},
	{swatch{"#F59BD0", "#BF3F8E", "14", "8"}, swatch{"#C06C9E", "#8F2A69", "6", "8"}},
}

// Tone is the mood of a message.
type Tone int

// The tones.
const (
	Calm Tone = iota
	Cheer
	Advice
	Trouble
)

// Theme is the inks for one display. It never changes.
type Theme struct {
	Display
	Plain, Bold, Muted, Faint Ink
	Title, Accent, Good, Bad  Ink
	Water, Sand, Chosen       Ink
	// OnFill is for text on a hue's Fill.
	OnFill Ink
	// Ground is a map's background, and Trail the path across it.
	Ground, Trail Hue

	hues [len(hues)]Hue
}

// themes holds the few themes that there are, for all of a server's players to share.
var themes sync.Map

// ThemeFor returns the theme for a display.
func ThemeFor(d Display) *Theme {
	known, ok := themes.Load(d)
	if !ok {
		known, _ = themes.LoadOrStore(d, newTheme(d))
	}
	return known.(*Theme)
}

func newTheme(d Display) *Theme {
	base := lipgloss.NewStyle()
	style := func(s swatch) lipgloss.Style { return base.Foreground(d.color(s)) }
	hueOf := func(bright, shade swatch) Hue {
		return Hue{inkOf(style(bright)), inkOf(style(shade)), inkOf(base.Background(d.color(bright)))}
	}
	accent := style(swatch{"#5EE0D0", "#00796F", "14", "4"})
	ground := swatch{"#2F3139", "#E4E2DA", "0", "15"}
	trail := swatch{"#E8ECF4", "#23262E", "15", "0"}
	t := &Theme{
		Display: d,
		Bold:    inkOf(base.Bold(true)),
		Muted:   inkOf(style(swatch{"#A3ABBD", "#585F6E", "7", "0"})),
		Faint:   inkOf(style(swatch{"#73767F", "#969CA8", "8", "8"})),
		Title:   inkOf(style(swatch{"#F6C85F", "#8F5F00", "11", "4"}).Bold(true)),
		Accent:  inkOf(accent),
		Chosen:  inkOf(accent.Bold(true)),
		Good:    inkOf(style(swatch{"#7CE08E", "#1B7A36", "10", "2"})),
		Bad:     inkOf(style(swatch{"#FF8080", "#C22B2B", "9", "1"})),
		Water:   inkOf(style(hues[4].bright)),
		Sand:    inkOf(style(swatch{"#9C8557", "#CDB57F", "3", "8"})),
		OnFill:  inkOf(style(swatch{"#11131A", "#FFFFFF", "0", "15"}).Bold(true)),
		Ground:  hueOf(ground, ground),
		Trail:   hueOf(trail, trail),
	}
	for i, h := range hues {
		t.hues[i] = hueOf(h.bright, h.shade)
	}
	return t
}

// Hue returns the hue of the nth player, heap or tool, counting from 0.
func (t *Theme) Hue(n int) Hue { return t.hues[n%len(t.hues)] }

// Tone returns the ink for a message in that tone.
func (t *Theme) Tone(tone Tone) Ink {
	return [...]Ink{Calm: t.Plain, Cheer: t.Good, Advice: t.Accent, Trouble: t.Bad}[tone]
}
