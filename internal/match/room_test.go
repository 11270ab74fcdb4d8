package match

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/store"
)

func member(hall *Hall, name string) *Session { return hall.Member([]byte(name), name) }

func code(w *Watcher) string { return string(w.Snapshot().Room) }

func room(hall *Hall, name game.Name) (host, guest *Watcher) {
	host = must(member(hall, "host").Host(catalog.Usual(name)))
	return host, must(member(hall, "guest").Join(strings.ToLower(code(host))))
}

// inBubble runs a test on a fake clock, on which minutes pass at once.
func inBubble(t *testing.T, test func(*testing.T, *Hall)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, hallIn(t, t.TempDir(), Limits{Patience: 2 * time.Minute, Searches: 1}))
	})
}

func untilClaimable(w *Watcher) time.Duration {
	start := time.Now()
	for !w.Snapshot().CanClaim {
		w.Wait()
	}
	return time.Since(start)
}

func TestOnlyTheMoverMovesAndNobodyGetsHelp(t *testing.T) {
	hall := NewHall(store.InMemory(), Limits{})
	host, guest := room(hall, castle.Name)
	spectator := must(member(hall, "fan").Watch(code(host)))
	for _, w := range []*Watcher{guest, spectator} {
		wantError(t, w.Play(host.Snapshot(), "pail"), "not your turn")
	}
	step(host)
	_, reviewed := spectator.Review()
	_, looked := host.session.Look(host.Snapshot().ID, true)
	_, copied := host.session.TryAgain(host.Snapshot().ID, 0)
	for _, err := range []error{host.Assist(), host.Undo(host.Snapshot()), reviewed, looked, copied} {
		if !errors.Is(err, ErrLive) {
			t.Errorf("help was not refused: %v", err)
		}
	}
	wantError(t, spectator.Resign(), "no game here")
	_, err := member(hall, "late").Join(code(host))
	wantError(t, err, "no free seat")
}

func TestNoSecretPickOrSeedReachesAnybodyElse(t *testing.T) {
	hall := NewHall(store.InMemory(), Limits{})
	host, guest := room(hall, beach.Name)
	check(host.Fill(1))
	spectator := must(member(hall, "fan").Watch(code(host)))
	check(host.Play(host.Snapshot(), "shovel"))
	secret := host.match.current()
	for _, w := range []*Watcher{guest, spectator} {
		shown := fmt.Sprintf("%+v %+v", w.Snapshot(), must(w.Replay()))
		if strings.Contains(shown, "shovel") || strings.Contains(shown, fmt.Sprint(secret.Seed)) {
			t.Errorf("a secret shows in %s", shown)
		}
		if state := w.Snapshot().State; reflect.DeepEqual(state, secret.Now) || !reflect.DeepEqual(state, secret.Now.SeenBy(game.Nobody)) {
			t.Errorf("the state is not the public one: %+v", state)
		}
	}
}

func TestEveryonePicksAtOnce(t *testing.T) {
	hall := NewHall(store.InMemory(), Limits{Searches: 1})
	host, guest := room(hall, beach.Name)
	check(guest.Fill(2))
	var group sync.WaitGroup
	for _, w := range []*Watcher{host, guest} {
		group.Go(func() {
			for snap := w.Snapshot(); !snap.Over(); snap = w.Snapshot() {
				if snap.Mover != game.Nobody {
					step(w)
				} else if check(w.PlayComputer()); !snap.ComputerDue {
					w.Wait()
				}
			}
		})
	}
	group.Wait()
	if saved := must(hall.store.Load(host.Snapshot().ID)); !slices.Equal(saved.Plays, plays(guest)) {
		t.Error("the stored game differs from the one played")
	}
}

func TestTheOneWhoWaitsMayClaimAfterTwoMinutes(t *testing.T) {
	inBubble(t, func(t *testing.T, hall *Hall) {
		host, guest := room(hall, castle.Name)
		wantError(t, guest.Claim(), "long enough")
		if waited := untilClaimable(guest); waited != 2*time.Minute || host.Snapshot().CanClaim {
			t.Errorf("waited %v; the slow player may claim: %v", waited, host.Snapshot().CanClaim)
		}
		check(guest.Claim())
		if snap := guest.Snapshot(); snap.Result != "You win!" || snap.Why != "host timed out." {
			t.Errorf("%s %s", snap.Result, snap.Why)
		}
		if board := must(guest.session.Leaderboard()); len(board) != 2 || board[0].Name != "guest" || board[0].Points != 3 {
			t.Errorf("%+v", board)
		}
	})
}

func TestADroppedPlayerGetsTheSeatBackUntilAComputerTakesIt(t *testing.T) {
	inBubble(t, func(t *testing.T, hall *Hall) {
		host, guest := room(hall, beach.Name)
		check(host.Fill(1))
		guest.session.Close()
		if news := host.Snapshot().RoomNews(""); !strings.Contains(news, "Lost touch with guest") {
			t.Error(news)
		}
		if guest = must(member(hall, "guest").Join(code(host))); guest.Snapshot().Mover != 1 || host.Snapshot().Away != nil {
			t.Error("the seat did not come back")
		}
		guest.Close()
		untilClaimable(host)
		check(host.Claim())
		if len(finish(host, 3).Turns) == 0 || must(guest.session.History(store.Page{}))[0].Status != store.Lost {
			t.Error("the stand-in did not play on, or the absent player did not lose")
		}
		if stats := must(guest.session.Stats()); stats.Against(beach.Name, 0) != (store.Score{Lost: 1}) {
			t.Errorf("%+v", stats)
		}
	})
}

func TestResignAndRematchWithTheFirstMoveSwapped(t *testing.T) {
	hall := NewHall(store.InMemory(), Limits{})
	host, guest := room(hall, castle.Name)
	check(host.Resign())
	again := must(host.Rematch())
	_, err := member(hall, "stranger").Join(code(again))
	wantError(t, err, "no free seat")
	if snap := guest.Snapshot(); snap.Why != "host resigned." || !snap.Rematch || must(guest.Rematch()).Snapshot().Mover != 0 {
		t.Errorf("%+v", snap)
	}
	check(host.session.Delete(host.Snapshot().ID))
	if games := must(guest.session.History(store.Page{})); len(games) != 2 || games[1].Status != store.Won {
		t.Errorf("one player's delete changed the other's history: %+v", games)
	}
}

func TestLeavingARoomBeforeItStartsFreesTheSeatAndThenClosesIt(t *testing.T) {
	hall := NewHall(store.InMemory(), Limits{})
	host, guest := room(hall, beach.Name)
	check(host.Resign())
	if rooms, _, _ := hall.listRooms(); len(rooms) != 1 || rooms[0].Players() != "guest" {
		t.Errorf("%+v", rooms)
	}
	check(guest.Resign())
	host.Close()
	guest.Close()
	if rooms, _, _ := hall.listRooms(); len(rooms)+len(hall.rooms) != 0 {
		t.Errorf("%+v", rooms)
	}
}

func TestNobodyReachesAnothersGames(t *testing.T) {
	hall := NewHall(store.InMemory(), Limits{})
	step(must(member(hall, "owner").Start(seeded(castle.Name))))
	enrolled := member(hall, "other")
	must(enrolled.enrol())
	for _, other := range []*Session{enrolled, hall.Guest("owner"), hall.Local()} {
		_, opened := other.Open(1)
		_, exported := other.Export(1)
		_, copied := other.TryAgain(1, 0)
		for _, err := range []error{opened, exported, copied, other.Delete(1)} {
			if !errors.Is(err, store.ErrNoGame) || len(must(other.History(store.Page{}))) > 0 {
				t.Errorf("got %v", err)
			}
		}
	}
}

func TestAGuestIsStoredAtTheFirstMoveAndExpires(t *testing.T) {
	hall := NewHall(store.InMemory(), Limits{})
	guest := hall.Guest("sam")
	check(guest.Configure(func(s *store.Settings) { s.Level = 2 }))
	w := must(guest.Start(seeded(beach.Name)))
	if check(w.PlayComputer()); guest.ID() != 0 {
		t.Error("stored before a move")
	}
	step(w)
	step(must(member(hall, "keyed").Start(seeded(castle.Name))))

	sloppy := strings.NewReplacer("-", " ", "0", "o", "1", "l").Replace(strings.ToLower(guest.ReturnCode()))
	back := hall.Guest("other")
	must(hall.Sweep(time.Now().Add(29 * 24 * time.Hour)))
	if check(back.Return(sloppy)); back.Settings().Name != "sam" || back.Settings().Level != 2 || len(must(back.History(store.Page{}))) != 1 {
		t.Errorf("came back as %+v", back.Settings())
	}
	must(hall.Sweep(time.Now().Add(31 * 24 * time.Hour)))
	wantError(t, hall.Guest("").Return(sloppy), "no guest has")
	if results := must(hall.store.Results()); len(results) != 1 || results[0].Name != "keyed" {
		t.Errorf("%+v", results)
	}
}

func TestWrongCodesSlowOnlyTheOneWhoGuesses(t *testing.T) {
	inBubble(t, func(t *testing.T, hall *Hall) {
		host := must(member(hall, "host").Host(catalog.Usual(castle.Name)))
		guesser := hall.Guest("")
		for range freeTypos + 1 {
			wantError(t, guesser.Return("AAAA"), "no guest has")
		}
		_, err := guesser.Window().Join(code(host))
		wantError(t, err, "too many wrong codes")
		must(guesser.Start(catalog.Usual(castle.Name)))
		must(hall.Guest("").Watch(code(host)))
		<-time.After(2 * time.Second)
		must(guesser.Join(code(host)))
	})
}

func TestABusyCoachRefuses(t *testing.T) {
	inBubble(t, func(t *testing.T, hall *Hall) {
		session := member(hall, "a")
		check(session.Search(func() { wantError(t, session.Search(func() { t.Error("a second search ran") }), "busy") }))
	})
}

func TestLimitsOnRoomsAndUnfinishedGames(t *testing.T) {
	session, plan := member(NewHall(store.InMemory(), Limits{Rooms: 1, Unfinished: 2}), "a"), catalog.Usual(castle.Name)
	must(session.Host(plan))
	_, err := session.Host(plan)
	wantError(t, err, "you are in 1 room")
	step(must(session.Start(plan)))
	_, err = session.Start(plan)
	wantError(t, err, "you have 2 unfinished games")
}
