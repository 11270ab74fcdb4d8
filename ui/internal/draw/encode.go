package draw

import (
	"strconv"
	"unicode/utf8"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// encode writes the screen as lines of text. Each colour code starts with a
// reset, so that it stands alone and a server can compare and resend it as it is.
func (s *screen) encode(d Display) string {
	out := s.out
	for y := range s.H {
		if y > 0 {
			out = append(out, '\n')
		}
		out = s.appendRow(out, s.cells[y*s.W:(y+1)*s.W], d)
	}
	s.out = out
	return string(out)
}

func (s *screen) appendRow(out []byte, row []cell, d Display) []byte {
	var current Ink
	var last, shown cell
	for _, c := range row {
		if c != last {
			last = c
			shown = d.show(c)
			// A space shows only its background, so any ink with that one will do.
			sameSpace := shown.glyph == ' ' && shown.ink.Background == current.Background && shown.ink.reversed == current.reversed
			if shown.ink != current && !sameSpace {
				current = shown.ink
				out = d.appendCode(out, current)
			}
		}
		switch {
		case shown.glyph >= 0:
			out = utf8.AppendRune(out, shown.glyph)
		case shown.glyph <= firstCluster:
			out = append(out, s.clusters[firstCluster-shown.glyph]...)
		}
	}
	if current != (Ink{}) {
		out = append(out, ansi.ResetStyle...)
	}
	return out
}

// show returns a cell as the display can show it.
func (d Display) show(c cell) cell {
	if c.glyph == twoPixels && !d.Painted() {
		c = d.textured(c.ink.Color, c.ink.Background)
	}
	c.ink.Color = d.reduce(c.ink.Color)
	c.ink.Background = d.reduce(c.ink.Background)
	if c.glyph == twoPixels {
		c = halves(c.ink.Color, c.ink.Background)
	}
	if c.glyph == ' ' && !c.ink.reversed {
		c.ink = Ink{Background: c.ink.Background}
	}
	if d.ASCII {
		c.glyph = asASCII(c.glyph)
	}
	return c
}

// reduce keeps only what the display shows of a colour, so that two which look the same are equal.
func (d Display) reduce(c Color) Color {
	switch {
	case c == 0 || d.Profile < colorprofile.ANSI:
		return 0
	case !d.Filled():
		return visibleBit | Color(c.basic())
	case d.Profile == colorprofile.ANSI256:
		_, number := c.among256()
		return visibleBit | Color(number)
	}
	return visibleBit | c&exactBits
}

func halves(upper, lower Color) cell {
	switch upper {
	case lower:
		return cell{' ', Ink{Background: lower}}
	case 0:
		return cell{'▄', Ink{Color: lower}}
	}
	return cell{'▀', Ink{Color: upper, Background: lower}}
}

var textureGlyphs = [...]rune{Empty: ' ', Grains: '.', Waves: '~', Haze: '░', Shaded: '▒', Solid: '█'}

func (d Display) textured(upper, lower Color) cell {
	strong, weak, half := upper, lower, '▀'
	if lower.texture() > upper.texture() {
		strong, weak, half = lower, upper, '▄'
	}
	c := cell{textureGlyphs[strong.texture()], ink(0, d.legible(strong.basic()))}
	// ASCII has nothing like an upper half, so there that fills its cell.
	if strong.texture() >= Shaded && weak.texture() < Shaded && (half == '▄' || !d.ASCII) {
		c.glyph = half
	}
	return c
}

// legible replaces a colour that would be lost on the terminal's own background.
func (d Display) legible(basic Basic) Basic {
	switch {
	case d.Dark && basic == Black, !d.Dark && (basic == White || basic == Bright+White):
		return Bright + Black
	case !d.Dark && (basic == Bright+Yellow || basic == Bright+Cyan):
		return basic - Bright
	}
	return basic
}

func (d Display) appendCode(out []byte, ink Ink) []byte {
	out = append(out, "\x1b[0"...)
	if ink.bold {
		out = append(out, ";1"...)
	}
	if ink.reversed {
		out = append(out, ";7"...)
	}
	const foreground, background = 30, 40
	out = d.appendColor(out, foreground, ink.Color)
	out = d.appendColor(out, background, ink.Background)
	return append(out, 'm')
}

// appendColor takes a colour that has been reduced. Layer is the code for black in that layer.
func (d Display) appendColor(out []byte, layer int, c Color) []byte {
	const extended, exact, numbered, brightOffset = 8, 2, 5, 60
	number := int(c & exactBits)
	switch {
	case c == 0:
		return out
	case d.Filled() && d.Profile == colorprofile.ANSI256:
		return appendNumbers(out, layer+extended, numbered, number)
	case d.Filled():
		r, g, b := c.channels()
		return appendNumbers(out, layer+extended, exact, r, g, b)
	case number >= int(Bright):
		return appendNumbers(out, layer+brightOffset+number-int(Bright))
	}
	return appendNumbers(out, layer+number)
}

func appendNumbers(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = strconv.AppendInt(append(out, ';'), int64(n), 10)
	}
	return out
}
