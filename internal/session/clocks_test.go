package session_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/testkit/must"
)

// untilClaimable waits to be told, as a front end does, and returns how long that took.
func untilClaimable(h *match.Handle) time.Duration {
	began := time.Now()
	for !h.Snapshot().CanClaim {
		<-h.Changed()
	}
	return time.Since(began).Round(time.Second) // a save on a busy server takes a moment
}

func TestTheOneWhoWaitsMayClaimAfterTwoMinutes(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		tb := p.table(catalog.Usual(castle.Name))
		tb.playRounds(model.MovesOfRealPlay)
		wantError(t, tb.bobSeat.Claim(ctx), "long enough")
		if waited := untilClaimable(tb.bobSeat); waited != patience || tb.annSeat.Snapshot().CanClaim {
			t.Errorf("waited %v; the slow player may claim: %v", waited, tb.annSeat.Snapshot().CanClaim)
		}
		must.Do(tb.bobSeat.Claim(ctx))
		if ending := tb.bobSeat.Snapshot().Ending; ending.Result != "You win!" || ending.Why != "ann timed out." {
			t.Errorf("%+v", ending)
		}
		if board := p.standings(); len(board) != 2 || board[0].Name != "bob" || board[0].Points != 3 {
			t.Errorf("%+v", board)
		}
	})
}

func TestADroppedPlayerGetsTheSeatBackUntilAComputerTakesIt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		tb := p.table(catalog.Usual(beach.Name))
		must.Do(tb.annSeat.Fill(ctx))
		tb.bob.Close()
		if news := tb.annSeat.Snapshot().RoomNews(match.Prompts{}); !strings.Contains(news, "Lost touch with bob") {
			t.Error(news)
		}
		bob := p.member("bob")
		back := must.Get(bob.Games.Join(ctx, codeOf(tb.annSeat)))
		if back.Snapshot().Mover != 1 || tb.annSeat.Snapshot().Seats.Any(model.Seat.Away) {
			t.Error("the seat did not come back")
		}
		back.Close()
		untilClaimable(tb.annSeat)
		must.Do(tb.annSeat.Claim(ctx))
		if len(finish(tb.annSeat, 3).Turns) == 0 || gamesOf(bob)[0].Status != model.Lost {
			t.Error("the stand-in did not play on, or the absent player did not lose")
		}
		if stats := must.Get(bob.History.Stats(ctx)); stats.Against(beach.Name, 0) != (model.Score{Lost: 1}) {
			t.Errorf("%+v", stats)
		}
	})
}

func TestAClaimableGameStaysSoWhenReopenedAndAfterARestart(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		tb := p.table(catalog.Usual(castle.Name))
		tb.ann.Close()
		tb.bob.Close()
		pass(time.Hour)
		if !must.Get(p.member("bob").Games.Resume(ctx, 0)).Snapshot().CanClaim {
			t.Error("it is not claimable an hour later")
		}
		p = p.killAndRestart(time.Minute)
		must.Do(must.Get(p.member("bob").Games.Resume(ctx, 0)).Claim(ctx))
	})
}

func TestAClockThatRanOutWithNothingElseHappeningIsStored(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		untilClaimable(p.table(catalog.Usual(castle.Name)).bobSeat)
		p = p.killAndRestart(0)
		if !must.Get(p.member("bob").Games.Resume(ctx, 0)).Snapshot().CanClaim {
			t.Error("the clock was started afresh")
		}
	})
}

func TestTheTimeThatAServerIsDownCountsAgainstNobody(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		tb := p.table(catalog.Usual(castle.Name))
		pass(patience / 4)
		tb.bob.Close()
		p = p.killAndRestart(3 * roomLife)
		if waited := untilClaimable(must.Get(p.member("bob").Games.Resume(ctx, 0))); waited != patience*3/4 {
			t.Errorf("bob waited %v more", waited)
		}
	})
}

func TestRoomsThatPeopleAreInComeFirst(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		waiting := must.Get(p.member("waiting").Games.Host(ctx, catalog.Usual(castle.Name)))
		playing := p.table(catalog.Usual(castle.Name))
		pass(time.Minute)
		for i := range 250 {
			v := p.member(fmt.Sprint("gone ", i))
			must.Get(v.Games.Host(ctx, catalog.Usual(castle.Name)))
			v.Close()
		}
		rooms, _ := p.Games.Rooms(0)
		if len(rooms) != 200 || string(rooms[0].Code) != codeOf(waiting) || string(rooms[1].Code) != codeOf(playing.annSeat) {
			t.Errorf("%d rooms, starting %+v", len(rooms), rooms[:2])
		}
	})
}

func TestADeadRoomClosesAndKeepsItsMoves(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		tb := p.table(catalog.Usual(castle.Name))
		tb.playRounds(2)
		neverFilled := must.Get(p.member("cat").Games.Host(ctx, catalog.Usual(castle.Name)))
		attended := must.Get(p.member("dan").Games.Host(ctx, catalog.Usual(castle.Name)))
		fan := p.member("fan")
		spectators := []*match.Handle{must.Get(fan.Games.Watch(codeOf(tb.annSeat))), must.Get(fan.Games.Watch(codeOf(neverFilled)))}
		for _, h := range []*match.Handle{tb.annSeat, tb.bobSeat, neverFilled} {
			h.Close()
		}

		began := time.Now()
		for _, spectator := range spectators {
			for !spectator.Snapshot().Ended {
				<-spectator.Changed()
			}
			if result := spectator.Snapshot().Ending.Result; result != "The room has closed." || time.Since(began).Round(time.Second) != roomLife {
				t.Errorf("after %v the spectator is told %q", time.Since(began), result)
			}
		}
		if rooms, _ := p.Games.Rooms(0); len(rooms) != 1 || string(rooms[0].Code) != codeOf(attended) {
			t.Errorf("%+v", rooms)
		}
		if games := gamesOf(tb.ann); len(games) != 1 || games[0].Mark() != "closed" || games[0].Moves != 4 {
			t.Errorf("%+v", games)
		}
		wantError(t, errorOf(tb.ann.Games.Resume(ctx, 0)), "no unfinished game")
		must.Do(tb.ann.History.Delete(ctx, 1))
	})
}

func TestPlayersGetAnHourToComeBackAfterALongOutage(t *testing.T) {
	onFakeClock(t, func(t *testing.T, p *process) {
		tb := p.table(catalog.Usual(castle.Name))
		tb.ann.Close()
		tb.bob.Close()
		pass(time.Hour)
		p = p.killAndRestart(3 * roomLife)
		for _, wantOpen := range []int{1, 0} {
			pass(59 * time.Minute)
			if rooms, _ := p.Games.Rooms(0); len(rooms) != wantOpen {
				t.Errorf("%d rooms are open, not %d", len(rooms), wantOpen)
			}
		}
	})
}
