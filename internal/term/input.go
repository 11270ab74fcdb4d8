package term

import (
	"os"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// Input is the local terminal's input, for Bubble Tea. It spells the 8-bit control that starts a sequence as ESC [,
// because ultraviolet's decoder panics at a mouse report that starts with it, in a goroutine that nothing guards.
type Input struct {
	*os.File
	// partial is the start of a character. The same byte may be the rest of that, as in ě.
	partial []byte
}

// Read fills at most half of p, to leave room for the longer spelling.
func (in *Input) Read(p []byte) (int, error) {
	typed := make([]byte, len(p)/2)
	n, err := in.File.Read(typed)
	out := p[:0]
	for _, b := range typed[:n] {
		if utf8.RuneStart(b) || utf8.FullRune(in.partial) {
			in.partial = in.partial[:0]
		}
		in.partial = append(in.partial, b)
		if b == ansi.CSI && utf8.FullRune(in.partial) && !utf8.Valid(in.partial) {
			out = append(out, ansi.ESC, '[')
		} else {
			out = append(out, b)
		}
	}
	return len(out), err
}
