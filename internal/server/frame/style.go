package frame

import (
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// Style is the colour codes in force since the last reset, as the view wrote
// them. They are quick to compare, and are read only for cells that have changed.
type Style string

// Look returns the colours and attributes that the codes come to.
func (s Style) Look() uv.Style {
	var look uv.Style
	parser := ansi.GetParser()
	defer ansi.PutParser(parser)
	for rest := string(s); rest != ""; {
		_, _, size, _ := ansi.DecodeSequence(rest, ansi.NormalState, parser)
		uv.ReadStyle(parser.Params(), &look)
		rest = rest[size:]
	}
	return look
}

// read takes the escape sequence off the front of a text, and returns the style after it.
func (s Style) read(text string) (Style, string) {
	size := styleCodeSize(text)
	switch text[:size] {
	case "":
		_, _, size, _ = ansi.DecodeSequence(text, ansi.NormalState, nil)
		return s, text[size:]
	case "\x1b[m", "\x1b[0m":
		return "", text[size:]
	}
	if strings.HasPrefix(text, "\x1b[0;") { // it starts with a reset
		s = ""
	}
	return s + Style(text[:size]), text[size:]
}

// styleCodeSize is the length of the colour code that a text starts with, or 0 if it starts with none.
func styleCodeSize(text string) int {
	if !strings.HasPrefix(text, "\x1b[") {
		return 0
	}
	end := len("\x1b[")
	for end < len(text) && text[end] >= '0' && text[end] <= ';' {
		end++
	}
	if end == len(text) || text[end] != 'm' {
		return 0
	}
	return end + 1
}

// after returns the style that is in force at the end of a row.
func (s Style) after(row string) Style {
	if reset := strings.LastIndex(row, ansi.ResetStyle); reset >= 0 {
		row = row[reset:]
	}
	for {
		code := strings.IndexByte(row, ansi.ESC)
		if code < 0 {
			return s
		}
		s, row = s.read(row[code:])
	}
}
