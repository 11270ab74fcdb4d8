package sshd

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"charm.land/ssh"

	"github.com/recess/recess/internal/server"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/internal/visit"
)

// askForCode is all that a server for classes shows to somebody who has not given one.
func askForCode(session ssh.Session, ch *channel) (*visit.Visit, error) {
	var input io.Reader = meteredInput{session, ch}
	if _, _, hasPty := session.Pty(); hasPty {
		input = &cookedInput{raw: input, echo: session}
	}
	// A byte at a time, as whatever follows the code is the front end's.
	lines := bufio.NewScanner(oneByteAtATime{input})
	lines.Buffer(nil, longestLine)
	for {
		_, _ = io.WriteString(session, "This server is only for classes. Your code? ") // a client that has gone also ends its input
		if !lines.Scan() || strings.EqualFold(strings.TrimSpace(lines.Text()), "quit") {
			_, _ = io.WriteString(session, "\n")
			return nil, server.ErrNeedsCode
		}
		v, err := ch.Visit(ch.life, visit.Credentials{Code: lines.Text()})
		if err == nil || errors.Is(err, ch.life.Err()) {
			return v, err
		}
		_, _ = fmt.Fprintln(session, text.Sentence(err.Error()))
	}
}

type oneByteAtATime struct{ io.Reader }

func (o oneByteAtATime) Read(p []byte) (int, error) { return o.Reader.Read(p[:min(len(p), 1)]) }
