package remote

import (
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/server/frame"
)

// unknown is the cursor's column when we cannot be sure of it.
const unknown = -1

// encoder writes changes as ANSI. Every place is given outright, never by a
// newline or a step, so the bytes are the same on every host and mistakes do not add up.
type encoder struct {
	out         []byte
	profile     colorprofile.Profile
	width       int
	row, column int
	// style is always plain between two frames.
	style frame.Style
}

// appendFrame appends what turns a screen that shows before into one that shows after.
func appendFrame(out []byte, before string, after frame.Frame, profile colorprofile.Profile) []byte {
	e := encoder{out: out, profile: profile, width: after.Width, column: unknown}
	frame.Changes(before, after, e.change)
	e.use("")
	return e.out
}

func (e *encoder) change(c frame.Change) {
	// Some terminals give a vowel sign, as in Devanagari, a column of its own. Such a word is
	// written in one piece, and may run into as many of the blanks after it as it has signs.
	signs := 0
	for i, cell := range c.Cells {
		switch {
		case cell.Text == "":
			continue
		case signs > 0 && cell == frame.Blank: // a row with doubtful cells has been cleared already
			signs--
			continue
		case signs == 0 || !cell.Doubtful || !c.Cells[i-1].Doubtful:
			signs = 0
			e.moveTo(c.Row, c.Column+i)
		}
		e.use(cell.Style)
		e.out = append(e.out, cell.Text...)
		e.column++
		if cell.Doubtful {
			e.column = unknown
			signs += vowelSigns(cell.Text)
		}
	}
	if end := c.Column + len(c.Cells) + signs; c.ClearsRest && end < e.width {
		e.moveTo(c.Row, end)
		e.use("") // erasing paints with the background in force
		e.out = append(e.out, ansi.EraseLineRight...)
	}
}

func vowelSigns(character string) int {
	signs := 0
	for _, r := range character {
		if unicode.Is(unicode.Mc, r) {
			signs++
		}
	}
	return signs
}

func (e *encoder) moveTo(row, column int) {
	if row == e.row && column == e.column {
		return
	}
	e.row = row
	e.column = column
	e.out = append(e.out, "\x1b["...)
	e.out = strconv.AppendInt(e.out, int64(row+1), 10)
	e.out = append(e.out, ';')
	e.out = strconv.AppendInt(e.out, int64(column+1), 10)
	e.out = append(e.out, 'H')
}

func (e *encoder) use(style frame.Style) {
	if style == e.style {
		return
	}
	e.style = style
	e.out = append(e.out, codeFor(style, e.profile)...)
}

type styleInProfile struct {
	style   frame.Style
	profile colorprofile.Profile
}

// mostCodes bounds codes, which is emptied when it is full.
const mostCodes = 1 << 15

// codes is shared by all players.
var codes = struct {
	sync.RWMutex
	known map[styleInProfile]string
}{known: map[styleInProfile]string{}}

// codeFor returns the code for the nearest style that a terminal can show, whatever style it is in.
func codeFor(style frame.Style, profile colorprofile.Profile) string {
	codes.RLock()
	code, known := codes.known[styleInProfile{style, profile}]
	codes.RUnlock()
	if known {
		return code
	}
	code = ansi.ResetStyle
	if look := uv.ConvertStyle(style.Look(), profile); !look.IsZero() {
		code = "\x1b[0;" + strings.TrimPrefix(look.String(), "\x1b[")
	}
	codes.Lock()
	defer codes.Unlock()
	if len(codes.known) >= mostCodes {
		clear(codes.known)
	}
	// The style is part of a frame, which the key must not keep alive.
	codes.known[styleInProfile{frame.Style(strings.Clone(string(style))), profile}] = code
	return code
}
