package session_test

import (
	"strings"
	"testing"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/passcode"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/testkit/disktest"
	"github.com/recess/recess/internal/testkit/must"
)

func configure(v *session.Visit, edit func(*model.Settings)) {
	v.Account.Configure(edit)
	must.Do(v.Account.WaitSaved(ctx))
}

// solve plays a puzzle perfectly to its end.
func solve(puzzle *learn.Puzzle) {
	for view := puzzle.View(); !view.Outcome.Settled(); view = puzzle.View() {
		must.Do(puzzle.Play(game.Rate(view.State, view.Seat).Best().Move))
	}
}

func TestSettingsAreRemembered(t *testing.T) {
	t.Parallel()
	p := start(t)
	want := model.Settings{Name: "O'Neil; DROP", Theme: model.Light, NoAnimation: true, Level: 3}
	configure(p.local(), func(s *model.Settings) { *s = want })
	if got := p.another().local().Account.Settings(); got != want {
		t.Errorf("%+v", got)
	}
}

func TestEditsFromTwoConnectionsOrProcessesAllHold(t *testing.T) {
	t.Parallel()
	p := start(t)
	windows := []*session.Visit{p.member("sam"), p.member("sam"), p.another().member("sam")}
	configure(windows[0], func(s *model.Settings) { s.Level = 4 })
	configure(windows[1], func(s *model.Settings) { s.Name = "Samira" })
	configure(windows[2], func(s *model.Settings) { s.Theme = model.Dark })
	for _, v := range windows {
		solve(learn.NextOfHeaps(v.Learner))
		must.Do(v.Account.WaitSaved(ctx))
	}
	for _, v := range append(windows, p.another().member("sam")) {
		must.Do(v.Refresh(ctx))
		got := v.Account.Profile()
		if got.Settings != (model.Settings{Name: "Samira", Theme: model.Dark, Level: 4}) || got.Puzzles.Solved != 3 {
			t.Errorf("%+v", got)
		}
	}
}

func TestAGuestComesBackByCodeUntilTheyExpire(t *testing.T) {
	t.Parallel()
	p := start(t)
	guest := p.guest("sam")
	configure(guest, func(s *model.Settings) { s.Level = 2 })
	step(must.Get(guest.Games.Start(ctx, seeded(castle.Name))))
	step(must.Get(p.member("keyed").Games.Start(ctx, seeded(castle.Name))))
	sloppy := strings.NewReplacer("-", " ", "0", "o", "1", "l").Replace(strings.ToLower(guest.Account.ReturnCode()))

	p = p.another()
	must.Get(p.Sweep(ctx, time.Now().Add(29*24*time.Hour)))
	back := p.guest("other")
	must.Do(back.Account.Return(ctx, sloppy))
	if got := back.Account.Settings(); got.Name != "sam" || got.Level != 2 || len(gamesOf(back)) != 1 {
		t.Errorf("came back as %+v", got)
	}

	p = p.another()
	must.Get(p.Sweep(ctx, time.Now().Add(31*24*time.Hour)))
	wantError(t, p.guest("").Account.Return(ctx, sloppy), "no guest has")
	if results := must.Get(p.store.Results(ctx)); len(results) != 1 || results[0].Name != "keyed" {
		t.Errorf("%+v", results)
	}
	wantError(t, errorOf(p.store.LoadGame(ctx, 1)), "no such game")
}

func TestACodeThatWasShownWorksWhateverTheGuestDid(t *testing.T) {
	t.Parallel()
	for want, do := range map[string]func(*session.Visit){
		"sam":    func(*session.Visit) {},
		"Samira": func(v *session.Visit) { v.Account.Configure(func(s *model.Settings) { s.Name = "Samira" }) },
	} {
		p := start(t)
		guest := p.guest("sam")
		shown := guest.Account.ReturnCode()
		do(guest)
		p.stop()
		back := p.another().guest("")
		if err := back.Account.Return(ctx, shown); err != nil || back.Account.Settings().Name != want {
			t.Errorf("%v; came back as %q, not %q", err, back.Account.Settings().Name, want)
		}
	}
}

func TestACodeWorksWhileTheDiskIsFailing(t *testing.T) {
	t.Parallel()
	p := start(t)
	p.disk.Set(disktest.Full)
	connection := p.connect("")
	guest := must.Get(connection.Visit(ctx, session.Credentials{Name: "sam"}))
	step(must.Get(guest.Games.Start(ctx, seeded(castle.Name))))
	guest.Close()
	connection.Close()

	back := p.guest("")
	must.Do(back.Account.Return(ctx, guest.Account.ReturnCode()))
	if turns := must.Get(back.Games.Resume(ctx, 0)).Snapshot().Turns; len(turns) != 2 {
		t.Errorf("the game has %d turns", len(turns))
	}
}

func TestAGuestWhoPlaysAndThenEntersTheirOldCodeIsOnePlayer(t *testing.T) {
	t.Parallel()
	p := start(t)
	play := func(v *session.Visit) {
		finish(must.Get(v.Games.Start(ctx, winnable())), 5)
		winStage(v, 1)
		solve(learn.NextOfHeaps(v.Learner))
		must.Do(v.Account.WaitSaved(ctx))
	}
	old, fresh := p.guest("sam"), p.guest("other")
	play(old)
	play(fresh)
	room := must.Get(fresh.Games.Host(ctx, catalog.Usual(castle.Name)))
	bob := must.Get(p.member("bob").Games.Join(ctx, codeOf(room)))
	codes := []string{old.Account.ReturnCode(), fresh.Account.ReturnCode()}
	games := len(gamesOf(old)) + len(gamesOf(fresh))
	career := old.Career(ctx).Add(fresh.Career(ctx))

	must.Do(fresh.Account.Return(ctx, codes[0]))
	step(room) // the window that was open keeps its seat
	if name := bob.Snapshot().Seats[0].Name; name != "sam" {
		t.Errorf("bob is playing %q", name)
	}
	p.stop()
	p = p.another()
	for _, shown := range codes {
		v := p.guest("")
		must.Do(v.Account.Return(ctx, shown))
		profile := v.Account.Profile()
		if len(gamesOf(v)) != games || profile.Name != "sam" || profile.Career != career || profile.Puzzles.Solved != 2 {
			t.Errorf("%d of %d games, and %+v", len(gamesOf(v)), games, profile)
		}
	}
	if board := p.standings(); len(board) != 1 || board[0].Points != 10 {
		t.Errorf("%+v", board)
	}
}

func TestTwoGuestsWhoShareAWindowAreNotMerged(t *testing.T) {
	t.Parallel()
	p := start(t)
	first, second, shared := p.guest("first"), p.guest("second"), p.guest("")
	step(must.Get(first.Games.Start(ctx, seeded(castle.Name))))
	must.Do(shared.Account.Return(ctx, first.Account.ReturnCode()))
	must.Do(shared.Account.Return(ctx, second.Account.ReturnCode()))
	if len(gamesOf(shared)) != 0 || len(gamesOf(first)) != 1 {
		t.Error("the second guest has the first one's game")
	}
}

func TestAGuestCannotMergeWithTheirOwnRival(t *testing.T) {
	t.Parallel()
	p := start(t)
	host, rival := p.guest("sam"), p.guest("sam")
	room := must.Get(host.Games.Host(ctx, catalog.Usual(castle.Name)))
	must.Get(rival.Games.Join(ctx, codeOf(room)))
	wantError(t, rival.Account.Return(ctx, host.Account.ReturnCode()), "playing yourself in room "+codeOf(room))
}

func TestANewNameShowsEverywhere(t *testing.T) {
	t.Parallel()
	p := start(t)
	past := p.table(catalog.Usual(castle.Name))
	past.playRounds(model.MovesOfRealPlay)
	must.Do(past.bobSeat.Resign(ctx))
	past.ann.Close()
	past.bob.Close()
	tb := p.table(catalog.Usual(castle.Name))

	for wanted, shown := range map[string]string{"Annie": "Annie", "bob": "bob 2"} {
		configure(tb.ann, func(s *model.Settings) { s.Name = wanted })
		rooms, _ := p.Games.Rooms(0)
		places := map[string]string{
			"the rooms":       rooms[0].Seats[0].Name,
			"the game":        tb.bobSeat.Snapshot().Seats[0].Name,
			"bob's last game": gamesOf(tb.bob)[1].Opponent,
			"its replay":      must.Get(tb.bob.History.Replay(ctx, 1)).Cast.Names[0],
		}
		for place, got := range places {
			if got != shown {
				t.Errorf("%s has %q, not %q", place, got, shown)
			}
		}
		if got := p.standings()[0].Name; got != strings.Replace(wanted, "bob", "bob #1", 1) {
			t.Errorf("the leaderboard has %q", got)
		}
	}
}

func TestWrongCodesSlowOnlyTheOneWhoGuesses(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		room := codeOf(must.Get(p.member("host").Games.Host(ctx, catalog.Usual(castle.Name))))
		connection := p.connect("")
		guesser := must.Get(connection.Visit(ctx, session.Credentials{}))
		for range passcode.FreeTypos + 1 {
			wantError(t, guesser.Account.Return(ctx, "AAAA"), "no guest has")
		}
		wantError(t, errorOf(must.Get(connection.Visit(ctx, session.Credentials{})).Games.Join(ctx, room)), "too many wrong codes")
		must.Get(guesser.Games.Start(ctx, catalog.Usual(castle.Name)))
		must.Get(p.guest("").Games.Watch(room))
		pass(2 * time.Second)
		must.Get(guesser.Games.Join(ctx, room))
	})
}

func TestLimitsOnRoomsAndUnfinishedGames(t *testing.T) {
	t.Parallel()
	games := startIn(t, t.TempDir(), session.Limits{Games: match.Limits{Rooms: 1, Unfinished: 2}}).member("a").Games
	plan := catalog.Usual(castle.Name)
	room := must.Get(games.Host(ctx, plan))
	wantError(t, errorOf(games.Host(ctx, plan)), "you are in 1 room")
	step(must.Get(games.Start(ctx, plan)))
	wantError(t, errorOf(games.Start(ctx, plan)), "you have 2 unfinished games")
	must.Get(games.Join(ctx, codeOf(room))) // going back to a seat is no new game
}
