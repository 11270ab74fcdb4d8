package session_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/testkit/must"
)

func TestOnlyTheMoverMovesAndNobodyGetsHelp(t *testing.T) {
	t.Parallel()
	p := start(t)
	tb := p.table(catalog.Usual(castle.Name))
	spectator := must.Get(p.member("fan").Games.Watch(codeOf(tb.annSeat)))
	for _, h := range []*match.Handle{tb.bobSeat, spectator} {
		wantError(t, h.Play(ctx, tb.annSeat.Snapshot(), "pail"), "not your turn")
	}
	step(tb.annSeat)
	snap := tb.annSeat.Snapshot()
	for _, err := range []error{
		tb.annSeat.Assist(ctx),
		tb.annSeat.Undo(ctx, snap),
		errorOf(tb.bobSeat.Hints(ctx, tb.bobSeat.Snapshot())),
		errorOf(spectator.Review(ctx)),
		errorOf(tb.ann.History.Review(ctx, snap.ID)),
		errorOf(tb.ann.Games.TryAgain(ctx, snap.ID, 0)),
	} {
		if !errors.Is(err, model.ErrNoHelp) {
			t.Errorf("help was not refused: %v", err)
		}
	}
	wantError(t, spectator.Resign(ctx), "no game here")
	wantError(t, errorOf(p.member("late").Games.Join(ctx, codeOf(tb.annSeat))), "no free seat")
	wantError(t, tb.ann.History.Delete(ctx, snap.ID), "still going on")
}

func TestThereIsNoHelpInACopyOfALiveRoom(t *testing.T) {
	t.Parallel()
	p := start(t)
	secondWindow := p.member("ann")
	earlier := must.Get(secondWindow.Games.Start(ctx, withHeaps(9, 9)))
	finish(earlier, 1)
	openReview := must.Get(earlier.Review(ctx))

	tb := p.table(catalog.Usual(marbles.Name))
	copied := must.Get(secondWindow.Games.Start(ctx, withHeaps(tb.annSeat.Snapshot().Setup.(marbles.Setup).Heaps...)))
	step(copied)
	for _, err := range []error{
		errorOf(copied.Coach(ctx, copied.Snapshot())),
		errorOf(copied.Hints(ctx, copied.Snapshot())),
		errorOf(copied.Review(ctx)),
		copied.Undo(ctx, copied.Snapshot()),
		errorOf(earlier.Review(ctx)),
		errorOf(secondWindow.Games.TryAgain(ctx, earlier.Snapshot().ID, 0)),
		errorOf(secondWindow.Games.Grade(ctx, openReview)),
		errorOf(secondWindow.Games.Map(ctx, openReview)),
	} {
		wantError(t, err, "while you are playing it in room "+codeOf(tb.annSeat))
	}
	otherKind := must.Get(secondWindow.Games.Start(ctx, catalog.Usual(castle.Name)))
	must.Get(otherKind.Hints(ctx, otherKind.Snapshot()))

	must.Do(tb.annSeat.Resign(ctx))
	must.Get(copied.Coach(ctx, copied.Snapshot()))
}

func TestNoSecretPickOrSeedReachesAnybodyElse(t *testing.T) {
	t.Parallel()
	p := start(t)
	tb := p.table(catalog.Usual(beach.Name))
	must.Do(tb.annSeat.Fill(ctx))
	spectator := must.Get(p.member("fan").Games.Watch(codeOf(tb.annSeat)))
	must.Do(tb.annSeat.Play(ctx, tb.annSeat.Snapshot(), "shovel"))
	secret := p.stored(1)
	for _, h := range []*match.Handle{tb.bobSeat, spectator} {
		shown := fmt.Sprintf("%+v %+v", h.Snapshot(), must.Get(tb.bob.History.Replay(ctx, 1)))
		if strings.Contains(shown, "shovel") || strings.Contains(shown, fmt.Sprint(secret.Seed)) {
			t.Errorf("a secret shows in %s", shown)
		}
		wantPublic(t, h, secret)
	}
}

func wantPublic(t *testing.T, h *match.Handle, secret model.Game) {
	t.Helper()
	state := h.Snapshot().State
	if reflect.DeepEqual(state, secret.Now) || !reflect.DeepEqual(state, secret.Now.SeenBy(game.Nobody)) {
		t.Errorf("the state is not the public one: %+v", state)
	}
}

func TestASecondWindowOnASeatGivenUpIsASpectator(t *testing.T) {
	t.Parallel()
	p := start(t)
	tb := p.table(catalog.Usual(beach.Name))
	secondWindow := must.Get(p.member("bob").Games.Resume(ctx, 0))
	must.Do(tb.bobSeat.Resign(ctx))
	tb.bobSeat.Close()
	cat := must.Get(p.member("cat").Games.Join(ctx, codeOf(tb.annSeat)))
	must.Do(cat.Fill(ctx))
	must.Do(cat.Play(ctx, cat.Snapshot(), "shovel"))

	wantPublic(t, secondWindow, p.stored(1))
	if snap := secondWindow.Snapshot(); snap.Seat != game.Nobody || cat.Snapshot().Seat != 1 || snap.Audience != 1 {
		t.Errorf("the old window has seat %d, with %d watching", snap.Seat, snap.Audience)
	}
}

func TestEveryonePicksAtOnce(t *testing.T) {
	t.Parallel()
	p := start(t)
	tb := p.table(catalog.Usual(beach.Name))
	must.Do(tb.bobSeat.Fill(ctx))
	var group sync.WaitGroup
	for _, h := range []*match.Handle{tb.annSeat, tb.bobSeat} {
		group.Go(func() {
			for snap := h.Snapshot(); !snap.Ended; snap = h.Snapshot() {
				switch {
				case snap.Mover != game.Nobody:
					step(h)
				case snap.ComputerDue:
					must.Do(h.PlayComputer(ctx))
				default:
					<-h.Changed()
				}
			}
		})
	}
	group.Wait()
	if !reflect.DeepEqual(p.stored(1).Turns, tb.bobSeat.Snapshot().Turns) {
		t.Error("the stored game differs from the one played")
	}
}

func TestWhoeverResignsHasLostWhateverTheStandInDoes(t *testing.T) {
	t.Parallel()
	p := start(t)
	for {
		tb := p.table(catalog.Usual(beach.Name))
		must.Do(tb.annSeat.Fill(ctx))
		must.Do(tb.bobSeat.Resign(ctx))
		must.Do(tb.annSeat.PlayComputer(ctx))
		wantPublic(t, tb.bobSeat, p.stored(tb.bobSeat.Snapshot().ID)) // not even the stand-in's pick
		end := finish(tb.annSeat, 1)
		if !slices.Equal(end.Winners, game.Winners{1}) {
			continue
		}
		want := model.Ending{Result: "You lost.", Why: "You resigned. bob's stand-in wins."}
		for _, got := range []model.Ending{tb.bobSeat.Snapshot().Ending, must.Get(tb.bob.History.Replay(ctx, end.ID)).Ending} {
			if got != want {
				t.Errorf("bob is told %+v", got)
			}
		}
		if status := gamesOf(tb.bob)[0].Status; status != model.Lost || end.Ending.Result != "bob's stand-in wins." {
			t.Errorf("bob's history says %s, and ann is told %q", status, end.Ending.Result)
		}
		return
	}
}

func TestResignAndRematchWithTheFirstMoveSwapped(t *testing.T) {
	t.Parallel()
	p := start(t)
	tb := p.table(catalog.Usual(castle.Name))
	must.Do(tb.annSeat.Resign(ctx))
	must.Get(tb.annSeat.Rematch(ctx))
	snap := tb.bobSeat.Snapshot()
	if snap.Ending.Why != "ann resigned." || snap.Rematch != match.RematchOffered || must.Get(tb.bobSeat.Rematch(ctx)).Snapshot().Mover != 0 {
		t.Errorf("%+v", snap)
	}
	must.Do(tb.ann.History.Delete(ctx, snap.ID))
	if games := gamesOf(tb.bob); len(games) != 2 || games[1].Status != model.Won {
		t.Errorf("one player's delete changed the other's history: %+v", games)
	}
}

func TestTwoWhoAskForARematchAtOnceMeetInOneRoom(t *testing.T) {
	t.Parallel()
	p := start(t)
	for range 20 {
		tb := p.table(catalog.Usual(castle.Name))
		must.Do(tb.annSeat.Resign(ctx))
		var anns, bobs *match.Handle
		var group sync.WaitGroup
		group.Go(func() { anns = must.Get(tb.annSeat.Rematch(ctx)) })
		group.Go(func() { bobs = must.Get(tb.bobSeat.Rematch(ctx)) })
		group.Wait()
		if codeOf(anns) != codeOf(bobs) || bobs.Snapshot().Mover != 0 {
			t.Fatalf("they are in rooms %s and %s", codeOf(anns), codeOf(bobs))
		}
	}
}

func TestARoomsRematchKeepsItsSetup(t *testing.T) {
	t.Parallel()
	classic := catalog.Usual(castle.Name)
	classic.Options = &catalog.CastleOptions{Kit: &castle.Kits()[1]}
	for _, plan := range []catalog.Plan{withHeaps(20), withHeaps(20, 20), classic} {
		p := start(t)
		tb := p.table(plan)
		must.Do(tb.annSeat.Resign(ctx))
		rematch := p.stored(must.Get(tb.annSeat.Rematch(ctx)).Snapshot().ID)
		if !reflect.DeepEqual(rematch.Setup, tb.annSeat.Snapshot().Setup) || rematch.Ranked {
			t.Errorf("the rematch has %+v, and ranked is %v", rematch.Setup, rematch.Ranked)
		}
	}
}

func TestAReservedSeatOutlastsEveryWindowAndTheServer(t *testing.T) {
	t.Parallel()
	p := start(t)
	tb := p.table(catalog.Usual(castle.Name))
	must.Do(tb.annSeat.Resign(ctx))
	code := codeOf(must.Get(tb.annSeat.Rematch(ctx)))
	tb.ann.Close()
	tb.bob.Close()
	wantError(t, errorOf(p.member("stranger").Games.Join(ctx, code)), "no free seat")

	p.stop()
	p = p.another()
	must.Get(p.member("ann").Games.Resume(ctx, 0))
	wantError(t, errorOf(p.member("stranger").Games.Join(ctx, code)), "no free seat")
	played := must.Get(p.member("bob").Games.Open(ctx, 1))
	if played.Snapshot().Rematch != match.RematchOffered || codeOf(must.Get(played.Rematch(ctx))) != code {
		t.Error("the last game no longer leads to its rematch")
	}
}

func TestLeavingARoomBeforeItStartsFreesTheSeatAndThenClosesIt(t *testing.T) {
	t.Parallel()
	p := start(t)
	tb := p.table(catalog.Usual(beach.Name))
	spectator := must.Get(p.member("fan").Games.Watch(codeOf(tb.annSeat)))
	must.Do(tb.annSeat.Resign(ctx))
	if rooms, _ := p.Games.Rooms(0); len(rooms) != 1 || rooms[0].Players() != "bob" {
		t.Errorf("%+v", rooms)
	}
	must.Do(tb.bobSeat.Resign(ctx))
	rooms, _ := p.Games.Rooms(0)
	if len(rooms) != 0 || spectator.Snapshot().Ending.Result != "The room has closed." {
		t.Errorf("the rooms are %+v, and the spectator is told %+v", rooms, spectator.Snapshot().Ending)
	}
	wantError(t, errorOf(p.store.LoadGame(ctx, 1)), "no such game")
}

func TestSpectatorsAreNotToldOfEachOther(t *testing.T) {
	t.Parallel()
	p := start(t)
	tb := p.table(catalog.Usual(castle.Name))
	var crowd []*match.Handle
	for range 30 {
		crowd = append(crowd, must.Get(p.guest("fan").Games.Watch(codeOf(tb.annSeat))))
	}
	crowd[29].Close()
	told := func() int {
		return len(slices.DeleteFunc(slices.Clone(crowd), func(h *match.Handle) bool { return len(h.Changed()) == 0 }))
	}
	if told() != 0 || tb.annSeat.Snapshot().Audience != 29 {
		t.Errorf("%d were woken, and ann sees %d watching", told(), tb.annSeat.Snapshot().Audience)
	}
	step(tb.annSeat)
	if told() != 29 {
		t.Errorf("a move woke %d", told())
	}
}

func TestTheServerSeatsTwoNamedPlayers(t *testing.T) {
	t.Parallel()
	p := start(t)
	ann := match.Entrant{Player: model.KeyIdentity([]byte("ann")), Name: "Sam"}
	bob := match.Entrant{Player: model.KeyIdentity([]byte("bob")), Name: "Sam"}
	wantError(t, errorOf(p.Games.SeatPlayers(withHeaps(20), ann)), "has 2 seats, not 1")
	wantError(t, errorOf(p.Games.SeatPlayers(withHeaps(20), ann, ann)), "seat 2 needs a player of its own")
	code := must.Get(p.Games.SeatPlayers(withHeaps(20), ann, bob))

	p.stop()
	p = p.another()
	wantError(t, errorOf(p.member("stranger").Games.Join(ctx, string(code))), "no free seat")
	first := must.Get(p.member("ann").Games.Resume(ctx, 0))
	if news := first.Snapshot().RoomNews(match.Prompts{}); !strings.Contains(news, "Lost touch with Sam 2") {
		t.Errorf("ann is told %q", news)
	}
	step(first)
	if snap := must.Get(p.member("bob").Games.Resume(ctx, 0)).Snapshot(); snap.Room != code || snap.Mover != 1 {
		t.Errorf("%+v", snap)
	}
}
