// Package text reads and words text the way people type, save and read it.
package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode turns a file as an editor saved it into UTF-8 with plain line ends.
func Decode(data []byte) string {
	// These decoders replace what they cannot read, so they never fail.
	decoded, _ := encodingOf(data).NewDecoder().Bytes(data)
	return lineEnds.Replace(strings.TrimLeft(string(decoded), "\ufeff"))
}

// encodingOf relies on our files starting with ASCII, which in UTF-16 has a zero byte.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
		return unicode.UTF8
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data), bytes.HasPrefix(data, []byte("\ufeff")):
		return unicode.UTF8
	default:
		return charmap.Windows1252 // what Notepad calls ANSI
	}
}
