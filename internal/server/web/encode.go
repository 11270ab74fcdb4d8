package web

import (
	"encoding/json"
	"strconv"
	"unicode/utf8"

	"github.com/recess/recess/internal/term/frame"
)

// appendFrame appends the members of a JSON object that turn a page that shows before, or is blank for nil, into one that shows
// after. See Update in link.js. It is written by hand because it is most of what a browser costs the server.
func appendFrame(out []byte, before, after *frame.Frame) []byte {
	if before == nil {
		out = append(out, `"size":[`...)
		out = appendNumbers(out, after.Width, len(after.Rows))
		out = append(endList(out), ',')
	}
	out = append(out, `"mouse":`...)
	out = strconv.AppendBool(out, after.Mouse)
	out = append(out, `,"typing":`...)
	out = strconv.AppendBool(out, after.Typing)
	if after.Actions != nil && (before == nil || before.Actions != after.Actions) {
		actions, _ := json.Marshal(after.Actions) // they are only text
		out = append(append(out, `,"actions":`...), actions...)
	}
	out = append(out, `,"changes":[`...)
	frame.Changes(before, after, func(c frame.Change) { out = appendChange(out, c) })
	return endList(out)
}

func appendChange(out []byte, c frame.Change) []byte {
	clears := 0
	if c.ClearsRest {
		clears = 1
	}
	out = appendNumbers(append(out, '['), c.Row, c.Column, clears)
	for cells := c.Cells; len(cells) > 0; {
		length := runLength(cells)
		out = appendRun(out, c.Of, cells[:length])
		cells = cells[length:]
	}
	return append(endList(out), ',')
}

// runLength is that of one cluster, or else of the cells in one style up to the next.
func runLength(cells []frame.Cell) int {
	length := 1
	for length < len(cells) {
		next := cells[length]
		if cells[0].IsCluster() != (next.Glyph == frame.RestOfWide) || next.IsCluster() || next.Glyph != frame.RestOfWide && next.Style != cells[0].Style {
			break
		}
		length++
	}
	return length
}

func appendRun(out []byte, row *frame.Row, cells []frame.Cell) []byte {
	first := cells[0]
	out = appendNumbers(append(out, '['), first.Style.Foreground.RGB(), first.Style.Background.RGB(), int(first.Style.Marks))
	if first.IsCluster() {
		out = appendString(out, string(row.AppendText(nil, first)))
		return append(endList(appendNumbers(append(out, ','), len(cells))), ',')
	}
	out = append(out, '"')
	for _, cell := range cells {
		if cell.Glyph == '"' || cell.Glyph == '\\' {
			out = append(out, '\\')
		}
		out = utf8.AppendRune(out, max(cell.Glyph, ' '))
	}
	return append(out, `"],`...)
}

func appendString(out []byte, s string) []byte {
	quoted, _ := json.Marshal(s) // a string always can be
	return append(out, quoted...)
}

// appendNumbers puts a comma after each.
func appendNumbers(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = append(strconv.AppendInt(out, int64(n), 10), ',')
	}
	return out
}

// endList takes the place of the last comma, if there is one.
func endList(out []byte) []byte {
	if out[len(out)-1] == ',' {
		out = out[:len(out)-1]
	}
	return append(out, ']')
}
