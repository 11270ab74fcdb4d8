package e2e

import (
	"bytes"
	"crypto/ed25519"
	"fmt"
	"io"
	"sync/atomic"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/recess/recess/internal/testkit/must"
)

const (
	keyEvery = 2 * time.Second
	keysEach = 30 // so a run lasts a minute
)

// habit is what a player runs, and the keys they press round and round. Every
// key changes the screen, and enter makes a move.
type habit struct{ command, keys string }

func recessHabit(player int) habit {
	game := []habit{{"marbles", "01\r"}, {"castle", "jk\r"}, {"beach", "jk\r"}}[player%3]
	return habit{fmt.Sprint(game.command, " --level ", 1+player%5), game.keys}
}

func baselineHabit(int) habit { return habit{keys: "jk"} }

// player is a real client. It draws nothing, which would take the server's cores.
type player struct {
	habit
	client   io.Closer
	keyboard io.Writer
	output   chan time.Time
	over     atomic.Bool
	bytes    atomic.Int64
	tail     []byte
	waits    []time.Duration
	moves    int
}

func connect(port string, habit habit) *player {
	_, key, _ := ed25519.GenerateKey(nil)
	p := &player{habit: habit, output: make(chan time.Time, 1)}
	client := must.Get(gossh.Dial("tcp", "127.0.0.1:"+port, &gossh.ClientConfig{
		User: "load", Auth: []gossh.AuthMethod{gossh.PublicKeys(must.Get(gossh.NewSignerFromKey(key)))},
		HostKeyCallback: gossh.InsecureIgnoreHostKey(), // a server that we have just started
	}))
	p.client = client
	session := must.Get(client.NewSession())
	screen := must.Get(session.StdoutPipe())
	p.keyboard = must.Get(session.StdinPipe())
	must.Do(session.RequestPty("xterm-256color", 24, 80, nil))
	must.Do(session.Start(habit.command))
	readUntil(screen, "help")
	go func() { _, _ = io.CopyBuffer(p, screen, make([]byte, 8<<10)) }()
	return p
}

var endCardButton = []byte("rematch")

func (p *player) Write(frame []byte) (int, error) {
	p.bytes.Add(int64(len(frame)))
	// A read can end in the middle of the button, so the last few bytes are kept.
	p.tail = append(p.tail, frame[:min(len(frame), len(endCardButton))]...)
	if bytes.Contains(frame, endCardButton) || bytes.Contains(p.tail, endCardButton) {
		p.over.Store(true)
	}
	p.tail = append(p.tail[:0], frame[max(len(frame)-len(endCardButton)+1, 0):]...)
	select {
	case p.output <- time.Now():
	default:
	}
	return len(frame), nil
}

// play times each key to the first bytes that come back. The last move's
// animation is long over by the next key, so those are the key's own frame.
func (p *player) play(b *testing.B, start time.Time, next int) {
	// A slow server may draw the last game's card once more after r was sent. No game ends before its first move.
	hasMoved := false
	for i := 0; i < keysEach && p.keys != ""; i++ {
		<-time.After(time.Until(start.Add(time.Duration(i) * keyEvery)))
		key := p.keys[next%len(p.keys)]
		next++
		if p.over.Swap(false) && hasMoved {
			key = 'r'
			next = 0
			hasMoved = false
		} else if key == '\r' {
			hasMoved = true
			p.moves++
		}
		if !p.press(b, key) {
			return
		}
	}
}

// press times one key, and reports whether it was answered.
func (p *player) press(b *testing.B, key byte) bool {
	select {
	case <-p.output:
	default:
	}
	pressed := time.Now()
	must.Get(p.keyboard.Write([]byte{key}))
	select {
	case answered := <-p.output:
		p.waits = append(p.waits, answered.Sub(pressed))
		return true
	case <-time.After(20 * time.Second):
		b.Errorf("%q never answered %q", p.command, key)
		return false
	}
}
