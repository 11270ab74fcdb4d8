package text

import (
	"fmt"
	"testing"
)

func TestAFileIsReadAsItsMarkOrItsReaderSaysAndIsNeverGuessedAt(t *testing.T) {
	for _, c := range []struct{ data, encoding, want, refusal string }{
		{data: "", encoding: UTF8},
		{data: "a\r\nř\r", encoding: UTF8, want: "a\nř\n"},
		{data: "\ufeff\ufeffř", encoding: UTF8, want: "ř"},
		{data: "# \ufffd", encoding: UTF8, want: "# \ufffd"},
		{data: "\xff\xfe\x59\x01", encoding: UTF8, want: "ř"},
		{data: "\xfe\xff\x01\x59", encoding: UTF8, want: "ř"},
		{data: "\xf8", encoding: "windows-1250", want: "ř"},
		{data: "\ufeffř", encoding: "windows-1250", want: "ř"},
		{data: "a\r\xf8", encoding: UTF8, refusal: "line 2 is not UTF-8 text"},
		{data: "\ufeff\xf8", encoding: UTF8, refusal: "line 1 is not UTF-8 text"},
		{data: "a\n\n\x81", encoding: "shift_jis", refusal: "line 3 is not shift_jis text"},
		{data: "a\x00", encoding: UTF8, refusal: "line 1 has a zero byte, so this is UTF-16 with no byte order mark, or not text"},
		{data: "a", encoding: "czech", refusal: `there is no encoding called "czech"`},
	} {
		got, err := DecodeAs([]byte(c.data), c.encoding)
		if c.refusal == "" && (err != nil || got != c.want) || c.refusal != "" && fmt.Sprint(err) != c.refusal {
			t.Errorf("%q as %s: %q, %v", c.data, c.encoding, got, err)
		}
	}
}
