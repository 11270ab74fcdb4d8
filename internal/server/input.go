package server

import (
	"errors"
	"io"
	"time"
	"unicode/utf8"
)

var errFlood = errors.New("that was too much input, too fast; your games are saved")

// meteredInput counts what a client types against its rate, and as a sign of life.
type meteredInput struct {
	io.Reader
	ch *channel
}

func (m meteredInput) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if !m.ch.input.AllowN(time.Now(), n) {
		m.ch.end(errFlood)
		return 0, io.EOF
	}
	if n > 0 {
		m.ch.idle.Reset(m.ch.limits.Idle)
	}
	return n, err
}

// cookedInput does for a dumb terminal what a pty's line discipline would:
// echo, backspace and whole lines.
type cookedInput struct {
	raw     io.Reader
	echo    io.Writer
	ready   []byte
	afterCR bool
}

const (
	ctrlC, ctrlD      = 3, 4
	backspace, rubout = 8, 127
	longestLine       = 1000
)

func (c *cookedInput) Read(p []byte) (n int, err error) {
	if len(c.ready) == 0 {
		if c.ready, err = c.readLine(); err != nil {
			return 0, err
		}
	}
	n = copy(p, c.ready)
	c.ready = c.ready[n:]
	return n, nil
}

func (c *cookedInput) readLine() (line []byte, err error) {
	key := make([]byte, 1)
	for err == nil {
		if _, err = io.ReadFull(c.raw, key); err != nil {
			break
		}
		wasCR := c.afterCR
		switch c.afterCR = key[0] == '\r'; {
		case key[0] == '\n' && wasCR:
		case key[0] == '\r', key[0] == '\n':
			_, err = io.WriteString(c.echo, "\n")
			return append(line, '\n'), err
		case key[0] == ctrlC, key[0] == ctrlD:
			err = io.EOF
		case key[0] == backspace, key[0] == rubout:
			if _, size := utf8.DecodeLastRune(line); size > 0 {
				line = line[:len(line)-size]
				_, err = io.WriteString(c.echo, "\b \b")
			}
		case key[0] >= ' ' && len(line) < longestLine:
			line = append(line, key[0])
			_, err = c.echo.Write(key)
		}
	}
	return nil, err
}
