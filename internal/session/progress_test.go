package session_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/testkit/must"
)

func TestPointsTakeRealPlayAndRunOutAgainstOneRival(t *testing.T) {
	t.Parallel()
	p := start(t)
	annWins := func(rival string, rounds int) (points int) {
		tb := table{ann: p.member("ann"), bob: p.member(rival)}
		tb.annSeat = must.Get(tb.ann.Games.Host(ctx, catalog.Usual(castle.Name)))
		tb.bobSeat = must.Get(tb.bob.Games.Join(ctx, codeOf(tb.annSeat)))
		tb.playRounds(rounds)
		must.Do(tb.bobSeat.Resign(ctx))
		must.Do(tb.bob.History.Delete(ctx, tb.bobSeat.Snapshot().ID)) // which must not make a stranger of the rival
		return must.Get(tb.ann.History.Stats(ctx)).Points
	}
	for rounds := range model.MovesOfRealPlay {
		if points := annWins("bob", rounds); points != 0 {
			t.Errorf("%d points after %d moves", points, rounds)
		}
	}
	var totals []int
	for range model.ScoringWinsPerRival + 2 {
		totals = append(totals, annWins("bob", model.MovesOfRealPlay))
	}
	totals = append(totals, annWins("cat", model.MovesOfRealPlay))
	if want := []int{3, 6, 9, 12, 15, 15, 15, 18}; !slices.Equal(totals, want) {
		t.Errorf("ann's points went %v, not %v", totals, want)
	}
}

func TestAnEmptyLeaderboardSaysWhy(t *testing.T) {
	t.Parallel()
	p := start(t)
	v := p.member("sam")
	why := func() string { return must.Get(v.Leaderboard.Read(ctx)).WhyEmpty() }
	finish(must.Get(p.local().Games.Start(ctx, winnable())), 5) // the host's own games are not the server's
	if got := why(); got != "Nobody has finished a game yet." {
		t.Error(got)
	}
	helped := must.Get(v.Games.Start(ctx, winnable()))
	must.Do(helped.Assist(ctx))
	finish(helped, 5)
	finish(must.Get(v.Games.Start(ctx, withHeaps(20))), 1)
	finish(must.Get(v.Games.Start(ctx, seeded(marbles.Name))), 1)
	finish(must.Get(v.Games.StartStage(ctx, 1)), 1)
	if got := why(); got != "No finished game has counted yet: 1 in the career, 2 with a chosen setup or seed and 1 with help." {
		t.Error(got)
	}
}

func TestAnOpenLeaderboardFollowsTheResults(t *testing.T) {
	t.Parallel()
	p := start(t)
	leaderboard := p.member("fan").Leaderboard
	empty := must.Get(leaderboard.Read(ctx))
	finish(must.Get(p.member("sam").Games.Start(ctx, winnable())), 5)
	if next := must.Get(leaderboard.Next(ctx, empty)).Standings; len(empty.Standings) != 0 || len(next) != 1 || next[0].Points != 5 {
		t.Errorf("%+v became %+v", empty.Standings, next)
	}
}

func describe(event match.Event) string {
	switch e := event.(type) {
	case match.Came:
		return fmt.Sprint("came to ", e.Game)
	case match.Moved:
		return fmt.Sprint("moved to turn ", e.Turns)
	case match.Finished:
		return fmt.Sprintf("finished: %s, stored %v", e.Results[0].Status, e.Stored)
	case match.Left:
		return fmt.Sprint("left game ", e.ID)
	}
	return "unknown"
}

func TestASoloGamePublishesItsEvents(t *testing.T) {
	t.Parallel()
	p := start(t)
	var heard []string
	listener := match.Listen(p.Games, func(event match.Event) { heard = append(heard, describe(event)) })
	h := must.Get(p.local().Games.Start(ctx, withHeaps(2)))
	for _, do := range []func(){
		func() { must.Do(h.Play(ctx, h.Snapshot(), "1:1")) },
		func() { must.Do(h.PlayComputer(ctx)) },
		h.Close,
		listener.Stop,
		func() { must.Get(p.local().Games.Start(ctx, withHeaps(2))) },
	} {
		must.Do(listener.CatchUp(ctx))
		do()
	}
	must.Do(listener.CatchUp(ctx))
	want := []string{"came to marbles", "moved to turn 1", "moved to turn 2", "finished: won, stored true", "left game 1"}
	if !slices.Equal(heard, want) {
		t.Errorf("got %q", heard)
	}
}

func TestASlowListenerHoldsNobodyUpAndGetsTheLatestState(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		var heard []int
		ready := make(chan struct{})
		listener := match.Listen(p.Games, func(moved match.Moved) {
			<-ready
			heard = append(heard, moved.Turns)
		})
		h := must.Get(p.local().Games.Start(ctx, seeded(castle.Name)))
		must.Do(h.Play(ctx, h.Snapshot(), "pail"))
		synctest.Wait()
		end := finish(h, 1)
		close(ready)
		must.Do(listener.CatchUp(ctx))
		if !slices.Equal(heard, []int{1, len(end.Turns)}) {
			t.Errorf("of %d turns it heard %v", len(end.Turns), heard)
		}
	})
}
