package session_test

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/store/autosave"
	"github.com/recess/recess/internal/store/quota"
	"github.com/recess/recess/internal/testkit/disktest"
	"github.com/recess/recess/internal/testkit/must"
)

func TestNobodySeesAMoveBeforeTheDiskHasItOrHasHadItsChance(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		tb := p.table(catalog.Usual(castle.Name))
		p.disk.Set(disktest.Stuck)
		began := time.Now()
		go step(tb.annSeat)
		pass(autosave.Patience - time.Millisecond)
		if snap := tb.bobSeat.Snapshot(); len(snap.Turns) != 0 || snap.Unsaved != nil {
			t.Errorf("bob already sees %d turns, unsaved: %v", len(snap.Turns), snap.Unsaved)
		}
		pass(time.Millisecond)
		step(tb.bobSeat)
		tb.playRounds(2)
		if snap := tb.bobSeat.Snapshot(); len(snap.Turns) != 6 || !errors.Is(snap.Unsaved, autosave.ErrSlow) {
			t.Errorf("bob sees %d turns, unsaved: %v", len(snap.Turns), snap.Unsaved)
		}
		if waited := time.Since(began); waited != autosave.Patience {
			t.Errorf("six moves waited %v for the disk, which should hold a game up only once", waited)
		}
	})
}

func TestResultsWonWhileTheDiskIsFullCountOnce(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		v := p.member("sam")
		p.disk.Set(disktest.Full)
		finish(must.Get(v.Games.Start(ctx, winnable())), 5)
		winStage(v, 1)
		shown := v.Career(ctx)
		must.Get(v.Games.StartStage(ctx, 2))
		if !errors.Is(v.Confirm(), disktest.ErrFull) || !gamesOf(v)[0].Unsaved {
			t.Errorf("the player is told %v", v.Confirm())
		}
		wantError(t, v.History.Delete(ctx, gamesOf(v)[0].ID), "until saving is back")

		p.disk.Set(disktest.None)
		must.Do(v.Confirm())
		synctest.Wait()
		stored := p.another().member("sam")
		if v.Career(ctx) != shown || stored.Career(ctx) != shown || must.Get(stored.History.Stats(ctx)).Points != 5 {
			t.Errorf("%+v was shown; now it is %+v, and %+v is stored", shown, v.Career(ctx), stored.Career(ctx))
		}
		log := p.log.String()
		if strings.Count(log, "level=ERROR") != 1 || !strings.Contains(log, disktest.ErrFull.Error()) || strings.Count(log, "saving is back") != 1 {
			t.Errorf("the log is:\n%s", log)
		}
	})
}

func TestUnsavedMovesBecomeACopyIfAnotherProcessMovesFirst(t *testing.T) {
	t.Parallel()
	p := start(t)
	v := p.local()
	ours := must.Get(v.Games.Start(ctx, seeded(castle.Name)))
	step(ours)
	p.disk.Set(disktest.Full)
	must.Do(ours.Play(ctx, ours.Snapshot(), "pail"))
	theirs := must.Get(p.another().local().Games.Resume(ctx, 0))
	must.Do(theirs.Play(ctx, theirs.Snapshot(), "spade"))

	p.disk.Set(disktest.None)
	must.Do(v.Confirm())
	original, copied := p.stored(1), p.stored(2)
	if original.Turns[2].Picks[0].Move != "spade" || copied.Turns[2].Picks[0].Move != "pail" || !copied.Assisted {
		t.Errorf("the store has %v and %v", original.Plays, copied.Plays)
	}
	if snap := ours.Snapshot(); snap.ID != 2 || !snap.Copied {
		t.Errorf("the window is on game %d, and is told of the copy: %v", snap.ID, snap.Copied)
	}
}

func TestClosingTriesOnceMoreAndSaysIfThatFails(t *testing.T) {
	for fault, want := range map[disktest.Fault]error{disktest.None: nil, disktest.Full: disktest.ErrFull, disktest.Stuck: disktest.ErrFull} {
		onFakeClock(t, func(t *testing.T, p *process) {
			p.disk.Set(disktest.Full)
			step(must.Get(p.local().Games.Start(ctx, seeded(castle.Name))))
			pass(time.Minute)
			p.disk.Set(fault)
			began := time.Now()
			err := p.Close(ctx)
			stored := len(must.Get(p.store.Results(ctx))) == 1
			if !errors.Is(err, want) || stored != (want == nil) || time.Since(began) > autosave.Patience {
				t.Errorf("fault %d: after %v got %v, and stored is %v", fault, time.Since(began), err, stored)
			}
		})
	}
}

func TestAGuestCanStoreOnlySoManyGames(t *testing.T) {
	t.Parallel()
	p := startIn(t, t.TempDir(), session.Limits{Games: match.Limits{GuestGames: 2}})
	guest, member := p.guest(""), p.member("member")
	for _, fault := range []disktest.Fault{disktest.None, disktest.Full} {
		p.disk.Set(fault)
		finish(must.Get(guest.Games.Start(ctx, withHeaps(2))), 1)
		finish(must.Get(member.Games.Start(ctx, withHeaps(2))), 1)
	}
	room := must.Get(member.Games.Host(ctx, withHeaps(2)))
	for _, err := range []error{
		errorOf(guest.Games.Start(ctx, withHeaps(2))),
		errorOf(guest.Games.Host(ctx, withHeaps(2))),
		errorOf(guest.Games.Join(ctx, codeOf(room))),
		errorOf(guest.Games.TryAgain(ctx, 1, 0)),
	} {
		wantError(t, err, "a guest can keep 2 games")
	}
	p.disk.Set(disktest.None)
	must.Do(guest.Confirm())
	must.Do(guest.History.Delete(ctx, 1))
	must.Get(guest.Games.Start(ctx, withHeaps(2)))
}

func TestAnAddressCanStoreOnlySoMuchInADayHoweverManyKeysItMakes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := startIn(t, t.TempDir(), session.Limits{Storage: quota.Limits{AddressGames: 4}})
		from := func(address, key string) *session.Visit {
			credentials := session.Credentials{}
			if key != "" {
				credentials.Key = []byte(key)
			}
			return must.Get(p.connect(address).Visit(ctx, credentials))
		}
		var unfinished *match.Handle
		for _, key := range []string{"first", "second"} { // each is one player and one game
			unfinished = must.Get(from("here", key).Games.Start(ctx, seeded(castle.Name)))
			step(unfinished)
		}
		wantError(t, errorOf(from("here", "third").Games.Start(ctx, seeded(castle.Name))), "your address has stored all")
		guest := from("here", "")
		guest.Account.Configure(func(s *model.Settings) { s.Name = "more" })
		wantError(t, guest.Unsaved(), "your address has stored all")
		if shown := guest.Account.ReturnCode(); shown != "" {
			t.Errorf("a guest who is not stored is shown %s", shown)
		}
		step(unfinished)
		must.Get(from("elsewhere", "third").Games.Start(ctx, seeded(castle.Name)))

		pass(6*time.Hour + time.Second)
		must.Get(from("here", "third").Games.Start(ctx, seeded(castle.Name)))
	})
}

func TestAFullDatabaseBeginsNothingNewButSavesWhatIsBegun(t *testing.T) {
	t.Parallel()
	p := startIn(t, t.TempDir(), session.Limits{Storage: quota.Limits{Megabytes: 1}})
	v := p.member("sam")
	begun := must.Get(v.Games.Start(ctx, seeded(castle.Name)))
	step(begun)
	large := p.stored(1)
	large.Seats[1].Name = strings.Repeat("x", 1_000_000)
	filler := must.Get(p.store.SaveGame(ctx, model.Change{After: large}))

	wantError(t, errorOf(v.Games.Start(ctx, seeded(castle.Name))), "has stored all that it may")
	step(begun)
	must.Do(v.Confirm())
	must.Do(v.History.Delete(ctx, filler))
	must.Get(v.Games.Start(ctx, seeded(castle.Name)))
}
