package draw

import (
	"image/color"

	"github.com/recess/recess/internal/term/frame"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Styled reads a line that Lip Gloss or a Bubbles component has rendered. Text
// that it has given no colour gets the ink's.
func Styled(rendered string, plain Ink) []Span {
	parser := ansi.GetParser()
	defer ansi.PutParser(parser)
	var spans []Span
	var style uv.Style
	for rendered != "" {
		piece, columns, size, _ := ansi.DecodeSequence(rendered, ansi.NormalState, parser)
		rendered = rendered[size:]
		switch {
		case columns > 0:
			spans = append(spans, Span{piece, inkOf(style, plain)})
		case ansi.HasCsiPrefix(piece) && parser.Command() == 'm':
			uv.ReadStyle(parser.Params(), &style)
		}
	}
	return spans
}

func inkOf(style uv.Style, ink Ink) Ink {
	if style.Fg != nil {
		ink.Color = exactly(style.Fg, ink.Color.basic())
	}
	if style.Bg != nil {
		ink.Background = exactly(style.Bg, Black)
	}
	if style.Attrs&uv.AttrReverse != 0 {
		ink.marks |= frame.Reversed
	}
	return ink
}

func exactly(c color.Color, basic Basic) Color {
	r, g, b, _ := c.RGBA()
	return RGB(r>>8<<16|g>>8<<8|b>>8, basic)
}
