package e2e

import (
	"database/sql"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/testkit/must"
)

const (
	crowdSize      = 30
	bystanderKeys  = 100
	bystanderPause = 23 * time.Millisecond // out of step with any frame rate
)

// dataWithPlayers has that many players on its leaderboard.
func dataWithPlayers(b *testing.B, count int) string {
	data := b.TempDir()
	must.Do(must.Get(store.Open(data)).Close())
	db := must.Get(sql.Open("sqlite", filepath.Join(data, store.FileName)))
	must.Get(db.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
		INSERT INTO players (identity, seen, name, points) SELECT 'key:' || i, 0, 'player ' || i, i * 7919 % 1000 FROM n`, count))
	must.Get(db.Exec(`INSERT INTO tallies SELECT id, 'castle', 1, points, 3, 0 FROM players`))
	must.Do(db.Close())
	return data
}

// whileCrowdPresses times a bystander's cursor keys, while everybody in a crowd
// presses the next of some keys, all at once, every half second.
func whileCrowdPresses(b *testing.B, bystander *player, crowd []*player, keys ...string) []time.Duration {
	done := make(chan struct{})
	var pressing sync.WaitGroup
	pressing.Go(func() {
		for i := 0; ; i++ {
			select {
			case <-time.After(500 * time.Millisecond):
			case <-done:
				if i%len(keys) == 0 { // so that the crowd ends where it began
					return
				}
			}
			for _, p := range crowd {
				must.Get(p.keyboard.Write([]byte(keys[i%len(keys)])))
			}
		}
	})
	bystander.waits = nil
	for i := range bystanderKeys {
		<-time.After(bystanderPause)
		bystander.press(b, "jk"[i%2])
	}
	close(done)
	pressing.Wait()
	return bystander.waits
}

func crowdOn(b *testing.B, port, command string) []*player {
	crowd := make([]*player, crowdSize)
	for i := range crowd {
		crowd[i] = connect(port, habit{command: command})
		b.Cleanup(func() { _ = crowd[i].client.Close() })
	}
	return crowd
}

// BenchmarkBystander compares one player's cursor keys in two kinds of trouble
// with the same keys while the same crowd does something harmless.
func BenchmarkBystander(b *testing.B) {
	data := dataWithPlayers(b, 20_000)
	port := serve(b, data, "--max-unfinished", "1000").port
	bystander := connect(port, habit{command: "castle"})
	movers := crowdOn(b, port, "castle")
	browsers := crowdOn(b, port, "")
	const back = "\x1b[27u"

	waits := map[string][]time.Duration{}
	measure := func(name string, crowd []*player, keys ...string) {
		waits[name] = append(waits[name], whileCrowdPresses(b, bystander, crowd, keys...)...)
	}
	for b.Loop() {
		measure("moving", movers, "\rr") // r starts a rematch once the game is over
		unlock := lock(b, data)
		measure("locked", movers, "\rr")
		unlock()
		measure("help", browsers, "kk\rj?", back+back+"jj")
		measure("leaderboard", browsers, "kk\rj\r", back+back+"jj")
	}
	b.ReportMetric(0, "ns/op")
	for trouble, usual := range map[string]string{"locked": "moving", "leaderboard": "help"} {
		for _, percentile := range []int{50, 99} {
			got := milliseconds(waits[trouble], percentile)
			want := milliseconds(waits[usual], percentile)
			b.Logf("percentile %d: %s %.2f ms, %s %.2f ms", percentile, trouble, got, usual, want)
			b.ReportMetric(got/want, fmt.Sprintf("%s-p%d/usual", trouble, percentile))
		}
	}
}

// BenchmarkSpectators compares the server's CPU for each spectator's arrival, in a large crowd and a small one.
func BenchmarkSpectators(b *testing.B) {
	costEach := func(count int) float64 {
		running := serve(b, b.TempDir(), "--max-per-address", "1000")
		host := playRemotely(b, running.port, "host", "")
		code := regexp.MustCompile(`Room ([A-Z]{4})`).FindStringSubmatch(host.expect("10\n4\n", "The game starts"))[1]
		var clients []io.Closer
		used := cpuTime(running.Cmd, func() {
			for range count {
				clients = append(clients, connect(running.port, habit{command: "watch " + code}).client)
			}
		})
		for _, client := range clients {
			must.Do(client.Close())
		}
		b.Logf("%d spectators: %.2f s of CPU", count, used.Seconds())
		return used.Seconds() / float64(count)
	}
	var few, many float64
	for b.Loop() {
		few += costEach(30)
		many += costEach(300)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(many/few, "each-of-300/each-of-30")
}
