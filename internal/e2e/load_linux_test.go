package e2e

import (
	"bytes"
	"crypto/ed25519"
	"database/sql"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/recess/recess/internal/store"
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

// player is a real SSH client. It has no emulator, which would take the server's cores.
type player struct {
	habit
	client   *gossh.Client
	keyboard io.Writer
	output   chan time.Time
	over     atomic.Bool
	waits    []time.Duration
	moves    int
}

func connect(port string, habit habit) *player {
	_, key, _ := ed25519.GenerateKey(nil)
	p := &player{habit: habit, output: make(chan time.Time, 1)}
	p.client = must(gossh.Dial("tcp", "127.0.0.1:"+port, &gossh.ClientConfig{
		User: "load", Auth: []gossh.AuthMethod{gossh.PublicKeys(must(gossh.NewSignerFromKey(key)))},
		HostKeyCallback: gossh.InsecureIgnoreHostKey(), // a server that we have just started
	}))
	session := must(p.client.NewSession())
	screen := must(session.StdoutPipe())
	p.keyboard = must(session.StdinPipe())
	check(session.RequestPty("xterm-256color", 24, 80, nil))
	check(session.Start(habit.command))
	readUntil(screen, "help")
	go func() { _, _ = io.Copy(p, screen) }()
	return p
}

func (p *player) Write(frame []byte) (int, error) {
	if bytes.Contains(frame, []byte("╭")) { // the corner of the result's banner
		p.over.Store(true)
	}
	select {
	case p.output <- time.Now():
	default:
	}
	return len(frame), nil
}

// play times each key to the first bytes that come back. The last move's
// animation is long over by the next key, so those are the key's own frame.
func (p *player) play(b *testing.B, start time.Time, next int) {
	for i := range keysEach {
		<-time.After(time.Until(start.Add(time.Duration(i) * keyEvery)))
		key := p.keys[next%len(p.keys)]
		next++
		if p.over.Swap(false) {
			key = 'r'
			next = 0
		} else if key == '\r' {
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
	must(p.keyboard.Write([]byte{key}))
	select {
	case answered := <-p.output:
		p.waits = append(p.waits, answered.Sub(pressed))
		return true
	case <-time.After(20 * time.Second):
		b.Errorf("%q never answered %q", p.command, key)
		return false
	}
}

type load struct {
	waits               []time.Duration
	megabytesEach, busy float64
	moves               int
}

// apply connects the players, has them all play, and leaves them connected for after.
func apply(b *testing.B, server *exec.Cmd, count int, habitOf func(int) habit, after func()) (result load) {
	port, players := listening(b, server), make([]*player, count)
	empty := megabytes(server)
	for i := range players {
		players[i] = connect(port, habitOf(i))
	}
	result.busy = cpuPercent(server, func() {
		var group sync.WaitGroup
		start := time.Now().Add(time.Second)
		for i, p := range players {
			// Spread over the interval, and half of them a move ahead, so that they do not all move at once.
			group.Go(func() { p.play(b, start.Add(keyEvery*time.Duration(i)/time.Duration(count)), i%2*2) })
		}
		group.Wait()
	})
	result.megabytesEach = (megabytes(server) - empty) / float64(count)
	after()
	check(server.Process.Kill())
	for _, p := range players {
		result.waits = append(result.waits, p.waits...)
		result.moves += p.moves
		_ = p.client.Close()
	}
	return result
}

// loadRecess ends with a kill, and then counts the players' moves in the database.
func loadRecess(b *testing.B, count int, after func(*exec.Cmd)) load {
	data := b.TempDir()
	server := recess(data, "serve", "--listen", "127.0.0.1:0", "--max-per-address", "2000")
	result := apply(b, server, count, recessHabit, func() { after(server) })
	db, saved := must(sql.Open("sqlite", filepath.Join(data, store.FileName)+"?_pragma=busy_timeout(5000)")), 0
	check(db.QueryRow("SELECT count(*) FROM moves WHERE seat = 0").Scan(&saved))
	check(db.Close())
	if saved != result.moves {
		b.Errorf("%d moves were made and %d saved", result.moves, saved)
	}
	return result
}

func (l load) String() string {
	return fmt.Sprintf("median %.1f ms, 99th percentile %.1f ms, %.2f MB a player, %.0f%% of a core, %d moves",
		milliseconds(l.waits, 50), milliseconds(l.waits, 99), l.megabytesEach, l.busy, l.moves)
}

func BenchmarkLoad200(b *testing.B) {
	build("./baseline")
	var ours, theirs load
	add := func(total *load, name string, run load) {
		b.Log(name, run)
		total.waits = append(total.waits, run.waits...)
		total.megabytesEach += run.megabytesEach
	}
	for b.Loop() {
		add(&theirs, "baseline", apply(b, program(filepath.Join(bin, "baseline"), filepath.Join(b.TempDir(), "key")), 200, baselineHabit, func() {}))
		add(&ours, "recess  ", loadRecess(b, 200, func(*exec.Cmd) {}))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(milliseconds(ours.waits, 50)/milliseconds(theirs.waits, 50), "median/baseline")
	b.ReportMetric(ours.megabytesEach/theirs.megabytesEach, "memory/baseline")
}

func BenchmarkLoad1000(b *testing.B) {
	for b.Loop() {
		b.Log(loadRecess(b, 1000, func(server *exec.Cmd) {
			// Long enough to take in the collection that Go forces every two minutes.
			b.ReportMetric(idlePercent(server, 130*time.Second), "idle-%cpu")
		}))
	}
	b.ReportMetric(0, "ns/op")
}
