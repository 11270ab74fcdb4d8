// Package plain plays by lines of text with no escape codes, for screen
// readers, pipes and scripts.
package plain

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/text"
)

const maxLine = 1024

// errLeft unwinds from any prompt when the player quits or the input ends.
var errLeft = errors.New("the player left")

// Terminal is where plain mode reads and writes.
type Terminal struct {
	In  io.Reader
	Out io.Writer
	// Echo repeats the answers, for input that nothing else shows.
	Echo bool
	// ReadSecret, if set, reads a line without showing it.
	ReadSecret func() (string, error)
}

// Run plays a visit through. Leaving is not an error.
func Run(visit match.Visit, terminal Terminal) error {
	c := &console{Terminal: terminal, session: visit.Session, in: bufio.NewReaderSize(terminal.In, maxLine)}
	if code := c.session.ReturnCode(); code != "" {
		c.say("You are a guest. Keep this return code: " + code)
	}
	var err error
	switch {
	case visit.Game != nil:
		err = c.play(visit.Game)
	case visit.Puzzle != nil:
		err = c.puzzle(*visit.Puzzle)
	case visit.Look != nil && visit.Graded:
		c.review(*visit.Look)
	case visit.Look != nil:
		c.replay(*visit.Look)
	default:
		err = c.menu()
	}
	if errors.Is(err, errLeft) {
		err = nil
	}
	return errors.Join(err, c.broken)
}

type console struct {
	Terminal
	session *match.Session
	in      *bufio.Reader
	pending chan line // the read in progress, or a line typed ahead
	secret  bool
	broken  error // the first failed write
}

type line struct {
	text    string
	tooLong bool
	ended   bool
}

func (c *console) print(s string) {
	if c.broken == nil {
		_, c.broken = io.WriteString(c.Out, s)
	}
}

func (c *console) say(lines ...string) {
	for _, line := range lines {
		c.print(line + "\n")
	}
}

func (c *console) sayf(format string, args ...any) { c.say(fmt.Sprintf(format, args...)) }

// complain shows an error, and reports whether there was one.
func (c *console) complain(err error) bool {
	if err != nil {
		c.say(text.Sentence(text.Clean(err.Error())))
	}
	return err != nil
}

// next starts reading a line in the background, so that a room can be followed meanwhile.
func (c *console) next() <-chan line {
	if c.pending == nil {
		pending, read := make(chan line, 1), c.readLine
		if c.secret && c.ReadSecret != nil {
			read = c.readSecret
		}
		c.pending = pending
		go func() { pending <- read() }()
	}
	return c.pending
}

// readLine keeps no more of a line than fits the buffer.
func (c *console) readLine() line {
	data, more, err := c.in.ReadLine()
	typed := line{text: strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff")), tooLong: more, ended: err != nil}
	for more {
		_, more, _ = c.in.ReadLine()
	}
	return typed
}

func (c *console) readSecret() line {
	typed, err := c.ReadSecret()
	return line{text: strings.TrimSpace(typed), ended: err != nil}
}

// read prompts for a line. It returns errLeft for "quit" and for the end of the input.
func (c *console) read(prompt string) (string, error) {
	for {
		c.print(prompt + " ")
		typed := line{ended: true}
		select {
		case typed = <-c.next():
			c.pending = nil
		case <-c.session.Done():
		}
		if typed.ended || (c.secret && (c.Echo || c.ReadSecret != nil)) {
			c.say("")
		} else if c.Echo {
			c.say(text.Excerpt(typed.text))
		}
		switch {
		case typed.ended, c.broken != nil, strings.EqualFold(typed.text, "quit"):
			return "", errLeft
		case !typed.tooLong:
			return typed.text, nil
		}
		c.say("That line is too long.")
	}
}
