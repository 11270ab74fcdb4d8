// These tests drive accounts, live games and history together, on a real
// database, through the same calls as the front ends.
package session_test

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/testkit/disktest"
	"github.com/recess/recess/internal/testkit/must"
)

var ctx = context.Background()

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

// errorOf drops a call's value.
func errorOf[T any](_ T, err error) error { return err }

// process is one running Recess: a local one or a server.
type process struct {
	*session.Services
	t      *testing.T
	folder string
	limits session.Limits
	store  *store.Store
	disk   *disktest.Disk
	log    *syncBuffer
	stop   func()
}

type syncBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

func start(t *testing.T) *process { return startIn(t, t.TempDir(), session.Limits{}) }

func startIn(t *testing.T, folder string, limits session.Limits) *process {
	p := &process{t: t, folder: folder, limits: limits, store: must.Get(store.Open(folder)), log: &syncBuffer{}}
	p.disk = disktest.Wrap(p.store)
	p.Services = session.NewServices(p.disk, session.Config{Limits: limits, Log: slog.New(slog.NewTextHandler(p.log, nil))})
	must.Do(p.Serve(ctx))
	p.stop = sync.OnceFunc(func() {
		_ = p.Close(ctx) // some tests end with the disk failing
		must.Do(p.store.Close())
	})
	t.Cleanup(p.stop)
	return p
}

// another starts a second process on the same data folder.
func (p *process) another() *process { return startIn(p.t, p.folder, p.limits) }

// killAndRestart saves nothing more, stays down for a while, and starts again.
func (p *process) killAndRestart(down time.Duration) *process {
	synctest.Wait()
	p.disk.Set(disktest.Full)
	p.stop()
	<-time.After(down)
	return p.another()
}

const (
	patience = 2 * time.Minute
	roomLife = 24 * time.Hour
)

// onFakeClock runs a test with a server for which days pass at once.
func onFakeClock(t *testing.T, test func(*testing.T, *process)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, startIn(t, t.TempDir(), session.Limits{Games: match.Limits{Patience: patience, RoomLife: roomLife, Searches: 1}}))
	})
}

// pass lets time go by on a fake clock, and everything that it sets off finish.
func pass(length time.Duration) {
	<-time.After(length)
	synctest.Wait()
}

func (p *process) local() *session.Visit { return p.Local(ctx) }

func (p *process) connect(address string) *session.Connection {
	return p.Connect(address, func(error) {})
}

func (p *process) member(name string) *session.Visit {
	return must.Get(p.connect("").Visit(ctx, session.Credentials{Key: []byte(name), Name: name}))
}

func (p *process) guest(name string) *session.Visit {
	return must.Get(p.connect("").Visit(ctx, session.Credentials{Name: name}))
}

// stored reads a game from the database itself.
func (p *process) stored(id model.GameID) model.Game {
	return must.Get(catalog.Restore(must.Get(p.store.LoadGame(ctx, id))))
}

func (p *process) standings() []model.Standing {
	return must.Get(p.store.Leaderboard(ctx, 0, 100)).Standings
}

// table is a room with two players in it.
type table struct {
	ann, bob         *session.Visit
	annSeat, bobSeat *match.Handle
}

func (p *process) table(plan catalog.Plan) table {
	tb := table{ann: p.member("ann"), bob: p.member("bob")}
	tb.annSeat = must.Get(tb.ann.Games.Host(ctx, plan))
	tb.bobSeat = must.Get(tb.bob.Games.Join(ctx, strings.ToLower(codeOf(tb.annSeat))))
	return tb
}

// playRounds has both players move so many times.
func (tb table) playRounds(rounds int) {
	for range rounds {
		step(tb.annSeat)
		step(tb.bobSeat)
	}
}

func codeOf(h *match.Handle) string { return string(h.Snapshot().Room) }

func gamesOf(v *session.Visit) []model.Summary {
	return must.Get(v.History.List(ctx, model.Page{})).Games
}

func seeded(name game.Name) catalog.Plan {
	plan := catalog.Usual(name)
	plan.Seed = new(game.Seed(1))
	return plan
}

func withHeaps(heaps ...int) catalog.Plan {
	plan := catalog.Usual(marbles.Name)
	plan.Options.(*catalog.MarblesOptions).Heaps = heaps
	return plan
}

// winnable is a counted game that level 5 always wins.
func winnable() catalog.Plan {
	plan := catalog.Usual(marbles.Name)
	plan.Level = game.MaxLevel
	return plan
}

// step makes the first legal move, and lets the computer reply.
func step(h *match.Handle) {
	snap := h.Snapshot()
	must.Do(h.Play(ctx, snap, snap.State.Moves(snap.Mover)[0]))
	must.Do(h.PlayComputer(ctx))
}

// finish plays to the end as a computer of that level would.
func finish(h *match.Handle, level game.Level) match.Snapshot {
	for {
		snap := h.Snapshot()
		if snap.Ended {
			return snap
		}
		if snap.Mover != game.Nobody {
			must.Do(h.Play(ctx, snap, snap.State.Choose(snap.Mover, level, model.NewSeed().Dice(0, 0, game.ForPick))))
		}
		must.Do(h.PlayComputer(ctx))
	}
}
