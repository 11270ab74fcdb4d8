package match_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/rig"
)

func describe(event match.Event) string {
	switch e := event.(type) {
	case match.Moved:
		return fmt.Sprint("moved to turn ", e.Turns)
	case match.Finished:
		return fmt.Sprintf("finished: %s, stored %v", e.Results[0].Status, e.Stored)
	}
	return "unknown"
}

func TestASoloGamePublishesItsEvents(t *testing.T) {
	t.Parallel()
	p := rig.Start(t)
	var heard []string
	listener := match.Listen(p.Games, func(event match.Event) { heard = append(heard, describe(event)) })
	h := must.Get(p.LocalPlayer().Games.Start(ctx, rig.WithHeaps(2)))
	for _, do := range []func(){
		func() { must.Do(h.Play(ctx, h.Snapshot(), "1:1")) },
		func() { must.Do(h.PlayComputer(ctx)) },
		h.Close,
		listener.Stop,
		func() { must.Get(p.LocalPlayer().Games.Start(ctx, rig.WithHeaps(2))) },
	} {
		must.Do(listener.CatchUp(ctx))
		do()
	}
	must.Do(listener.CatchUp(ctx))
	want := []string{"moved to turn 1", "moved to turn 2", "finished: won, stored true"}
	if !slices.Equal(heard, want) {
		t.Errorf("got %q", heard)
	}
}

func TestAListenerThatPanicsIsLoggedAndHearsTheNextEvent(t *testing.T) {
	t.Parallel()
	p := rig.Start(t)
	listener := match.Listen(p.Games, func(moved match.Moved) { panic(describe(moved)) })
	h := must.Get(p.LocalPlayer().Games.Start(ctx, rig.WithHeaps(2)))
	must.Do(h.Play(ctx, h.Snapshot(), "1:1"))
	must.Do(listener.CatchUp(ctx))
	must.Do(h.PlayComputer(ctx))
	must.Do(listener.CatchUp(ctx))
	if log := p.Log.String(); !strings.Contains(log, "moved to turn 1") || !strings.Contains(log, "moved to turn 2") {
		t.Errorf("the log:\n%s", log)
	}
}

func TestASlowListenerHoldsNobodyUpAndGetsTheLatestState(t *testing.T) {
	rig.OnFakeClock(t, func(t *testing.T, p *rig.Process) {
		var heard []int
		ready := make(chan struct{})
		listener := match.Listen(p.Games, func(moved match.Moved) {
			<-ready
			heard = append(heard, moved.Turns)
		})
		h := must.Get(p.LocalPlayer().Games.Start(ctx, rig.Seeded(castle.Name)))
		must.Do(h.Play(ctx, h.Snapshot(), "pail"))
		synctest.Wait()
		end := rig.Finish(h, 1)
		close(ready)
		must.Do(listener.CatchUp(ctx))
		if !slices.Equal(heard, []int{1, len(end.Turns)}) {
			t.Errorf("of %d turns it heard %v", len(end.Turns), heard)
		}
	})
}
