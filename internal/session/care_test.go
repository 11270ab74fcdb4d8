package session_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/player/admin"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/testkit/must"
)

// cared returns a player as the host's command, in another process, has them.
func (p *process) cared(v *session.Visit) *admin.Player {
	must.Do(v.Confirm())
	return must.Get(admin.Find(ctx, p.another().store, must.Get(p.store.Profile(ctx, v.Account.Identity())).ID))
}

func TestADeletedPlayersNameIsGoneFromEverywhere(t *testing.T) {
	t.Parallel()
	p := start(t)
	var dismissed error
	connection := p.Connect("", func(reason error) { dismissed = reason })
	gone, rival := must.Get(connection.Visit(ctx, session.Credentials{Name: "Zebedee"})), p.member("rival")
	finish(must.Get(gone.Games.Start(ctx, winnable())), game.MaxLevel)
	playDaily(gone, today, game.MaxLevel)
	room := func() table {
		tb := table{annSeat: must.Get(gone.Games.Host(ctx, withHeaps(2)))}
		tb.bobSeat = must.Get(rival.Games.Join(ctx, codeOf(tb.annSeat)))
		return tb
	}
	room().playRounds(1)
	forgotten := room()
	forgotten.playRounds(1)
	must.Do(gone.History.Delete(ctx, forgotten.annSeat.Snapshot().ID))
	live := room()

	must.Do(p.cared(gone).Delete(ctx))
	must.Do(p.Follow(ctx))
	configure(gone, func(s *model.Settings) { s.Level = 3 })
	gone.Close()
	connection.Close()
	must.Do(live.bobSeat.Resign(ctx))

	wantError(t, dismissed, "deleted")
	for _, g := range gamesOf(rival) {
		if g.Opponent != model.DeletedName {
			t.Errorf("game %d is against %s", g.ID, g.Opponent)
		}
	}
	if names := live.bobSeat.Snapshot().Cast.Names; len(gamesOf(rival)) != 3 || names[0] != model.DeletedName || len(must.Get(p.store.Players(ctx))) != 1 {
		t.Errorf("the live game has %q, and the players are %+v", names, must.Get(p.store.Players(ctx)))
	}
	for _, file := range must.Get(filepath.Glob(filepath.Join(p.folder, "*"))) {
		if !strings.HasSuffix(file, "-shm") && bytes.Contains(must.Get(os.ReadFile(file)), []byte("Zebedee")) {
			t.Errorf("the name is still in %s", file)
		}
	}
}

func TestABanHoldsForEveryWayIn(t *testing.T) {
	t.Parallel()
	p := start(t)
	keyed, guest := p.member("keyed"), p.guest("guest")
	configure(keyed, func(s *model.Settings) { s.Level = 2 })
	must.Do(p.cared(keyed).Ban(ctx, true))
	must.Do(p.cared(guest).Ban(ctx, true))
	wantError(t, errorOf(p.connect("").Visit(ctx, session.Credentials{Key: []byte("keyed")})), "banned")
	wantError(t, errorOf(p.signIn(guest.Account.ReturnCode())), "banned")
	wantError(t, errorOf(p.guest("").Return(ctx, guest.Account.ReturnCode())), "banned")
	must.Do(p.cared(keyed).Ban(ctx, false))
	if p.member("keyed").Account.Settings().Level != 2 {
		t.Error("they came back as somebody else")
	}
}

func TestALostCodeOrKeyIsReplaced(t *testing.T) {
	t.Parallel()
	p := start(t)
	for _, v := range []*session.Visit{p.guest("sam"), p.member("kim")} {
		step(must.Get(v.Games.Start(ctx, withHeaps(30, 40))))
		fresh := must.Get(p.cared(v).Recode(ctx))
		if back := must.Get(p.guest("").Return(ctx, fresh)); len(gamesOf(back)) != 1 {
			t.Errorf("%s came back with %v", v.Account.Settings().Name, gamesOf(back))
		}
		if old := v.Account.ReturnCode(); old != "" {
			wantError(t, errorOf(p.signIn(old)), "new code")
		}
	}
}

func TestMergingIntoAPupilLeaksNoNameAndOpensNoOtherWayIn(t *testing.T) {
	t.Parallel()
	p := start(t)
	s := p.school("9B", "Ann Lee")
	tb := p.table(withHeaps(2))
	wantError(t, p.cared(tb.ann).MergeInto(ctx, p.cared(s.pupils[0])), "still playing")
	tb.playRounds(1)
	finish(must.Get(tb.ann.Games.Start(ctx, winnable())), game.MaxLevel)
	wantError(t, p.cared(s.pupils[0]).MergeInto(ctx, p.cared(tb.ann)), "stay in their class")

	must.Do(p.cared(tb.ann).MergeInto(ctx, p.cared(s.pupils[0])))
	must.Do(p.Follow(ctx))
	must.Get(p.cared(s.pupils[0]).Rename(ctx, "Anna Lee"))
	must.Do(p.Follow(ctx))
	pupil := s.pupils[0]
	if len(gamesOf(pupil)) != 2 || pupil.Account.Settings().Name != "Anna Lee" || len(pupil.Account.Profile().Ladder) == 0 {
		t.Errorf("%+v has %+v", pupil.Account.Profile(), gamesOf(pupil))
	}
	if gamesOf(tb.bob)[0].Opponent != "ann" || tb.bobSeat.Snapshot().Cast.Names[0] != "ann" || p.member("ann").Account.Identity().Pupil() {
		t.Errorf("outside the class it is %+v", gamesOf(tb.bob))
	}
}
