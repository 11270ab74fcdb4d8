package uitest

import (
	"image/color"
	"math"
	"strings"
	"unicode"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/term/frame"
	"github.com/recess/recess/ui/internal/draw"
)

func luminance(c color.Color) float64 {
	linear := func(v uint32) float64 {
		part := float64(v) / 0xffff
		if part <= 0.04045 {
			return part / 12.92
		}
		return math.Pow((part+0.055)/1.055, 2.4)
	}
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

// Contrast is the ratio that WCAG defines, from 1 to 21.
func Contrast(a, b color.Color) float64 {
	return (max(luminance(a), luminance(b)) + 0.05) / (min(luminance(a), luminance(b)) + 0.05)
}

// checkContrast fails if any letter or digit has less than 4.5 to 1, on either theme, in
// exact colours or in 256. Among 16 the terminal decides what each colour is.
func (d *Driver) checkContrast() {
	d.T.Helper()
	for _, dark := range []bool{true, false} {
		for _, profile := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256} {
			var frames draw.Frames
			theme := draw.ThemeFor(draw.Display{Dark: dark, Profile: profile})
			shown := draw.Text(frames.Draw(theme, usualWindow, frame.Wants{}, d.Page().Draw), false)
			if letter, ratio := faintestLetter(shown); ratio < 4.5 {
				d.T.Fatalf("dark %t, %v: %q has a contrast of %.2f in:\n%s", dark, profile, letter, ratio, d.Screen())
			}
		}
	}
}

// faintestLetter returns the text from the letter with the least contrast on.
func faintestLetter(shown string) (from string, ratio float64) {
	ratio = math.Inf(1)
	parser := ansi.NewParser()
	var style uv.Style
	for shown != "" {
		piece, _, size, _ := ansi.DecodeSequence(shown, ansi.NormalState, parser)
		if ansi.HasCsiPrefix(piece) {
			uv.ReadStyle(parser.Params(), &style)
		} else if strings.ContainsFunc(piece, isWordy) && Contrast(style.Fg, style.Bg) < ratio {
			from = shown[:min(len(shown), 20)]
			ratio = Contrast(style.Fg, style.Bg)
		}
		shown = shown[size:]
	}
	return from, ratio
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
