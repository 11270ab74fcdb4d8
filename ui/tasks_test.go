//go:build unix

package ui

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/testkit/disktest"
	"github.com/recess/recess/internal/testkit/must"
)

func TestNoMoveIsMadeInAWindowTooSmallToShowIt(t *testing.T) {
	v := visitOf(t, heaps(30, 40))
	d := drive(t, Options{Visit: v})
	d.Update(tea.WindowSizeMsg{Width: 10, Height: 3})
	d.press("⏎")
	d.finishAll()
	if len(v.Opening.Game.Snapshot().Turns) > 0 {
		t.Error("a move was made")
	}
}

func TestAnOldReplyNeverReachesANewGame(t *testing.T) {
	d := drive(t, Options{NoAnimation: true, Visit: visitOf(t, heaps(30, 40))})
	_, askComputer := d.Update(d.command('⏎')())
	d.press("⎋j⏎")
	d.see("Take a square number")
	before := d.screen()
	d.start(askComputer)
	d.finishAll()
	if askComputer == nil || d.screen() != before {
		t.Errorf("the new game changed:\n%s", d.screen())
	}
}

// If a command were left over, finishAll would never return.
func TestAWaitingGameHasNothingRunning(t *testing.T) {
	for _, entry := range catalog.Games {
		d := drive(t, Options{Visit: visitOf(t, seeded(entry.Name, 1))})
		d.press("⏎")
		d.finishAll()
		d.see("your move")
		if d.command('j') != nil {
			t.Errorf("%s: a cursor key started a command", entry.Name)
		}
	}
}

func TestASolveDelaysNeitherTheFirstFrameNorAKey(t *testing.T) {
	d := drive(t, Options{Visit: visitOf(t, kit(thirtyTools()...))})
	_, solve := d.Update(d.command('c')())
	d.press("j")
	if screen := d.screen(); strings.Contains(screen, "%") || !strings.Contains(screen, "2/30") {
		t.Errorf("the view waited for the solve:\n%s", screen)
	}
	d.start(solve)
	d.see("%")
}

// onFaultyDisk runs a test on a fake clock, in a game of Sandcastles.
func onFaultyDisk(t *testing.T, test func(*driver, *disktest.Disk)) {
	synctest.Test(t, func(t *testing.T) {
		s := must.Get(store.Open(t.TempDir()))
		disk := disktest.Wrap(s)
		services := session.NewServices(disk, session.Config{})
		v := services.Local(t.Context())
		v.Opening.Game = must.Get(v.Games.Start(t.Context(), seeded(castle.Name, 1)))
		test(drive(t, Options{NoAnimation: true, Visit: v}), disk)
		disk.Set(disktest.None)
		v.Close()
		must.Do(services.Close(t.Context()))
		must.Do(s.Close())
	})
}

func TestAMoveIsNotShownWhileItIsBeingSavedButTheCursorMoves(t *testing.T) {
	onFaultyDisk(t, func(d *driver, disk *disktest.Disk) {
		disk.Set(disktest.Stuck)
		d.press("⏎")
		synctest.Wait()
		d.press("j")
		if screen := d.screen(); !strings.Contains(screen, "▸ 2 spade") || !strings.Contains(screen, "round 1 · your move") {
			d.t.Errorf("while the disk works the screen is:\n%s", screen)
		}
		disk.Set(disktest.None)
		d.see("round 2 · your move")
		if strings.Contains(d.screen(), "saved") {
			d.t.Errorf("a save that was in time is marked:\n%s", d.screen())
		}
	})
}

func TestPlayGoesOnMarkedUnsavedAndTheMarkGoesByItself(t *testing.T) {
	onFaultyDisk(t, func(d *driver, disk *disktest.Disk) {
		disk.Set(disktest.Stuck)
		d.press("⏎")
		d.see("not saved · round 2 · your move.*Playing unsaved: the disk is slow")
		d.press("⎋")
		d.see("▸ Continue.*Playing unsaved")
		d.press("kk⏎")
		d.see("History.*new +Sandcastles.*not saved")
		d.press("⏎⏎")
		d.see("not saved · round 3 · your move")
		disk.Set(disktest.None)
		d.see("Robin · round 3 · your move")
	})
}

func TestKeysTypedWhileAViewOpensGoToThatView(t *testing.T) {
	d := drive(t, Options{NoAnimation: true})
	d.press("j⏎3⏎⎋j")
	d.see("▸ Subtract a Square")
	d.press("k⏎")
	d.see("round 2.*Robin picked")
	if first := d.top().(*playView).snap.Turns[0].Picks[0].Move; first != "bucket" {
		t.Errorf("the first move was %s", first)
	}
}

func TestASecondInterruptDoesNotWaitForTheDisk(t *testing.T) {
	onFaultyDisk(t, func(d *driver, disk *disktest.Disk) {
		disk.Set(disktest.Stuck)
		d.press("⏎")
		interrupt := tea.KeyPressMsg{Code: 'c', Mod: tea.ModCtrl}
		_, first := d.Update(interrupt)
		_, second := d.Update(interrupt)
		if first != nil || second == nil || second() != (tea.QuitMsg{}) {
			d.t.Error("the first should wait behind the move, and the second quit")
		}
		d.see("not saved")
	})
}

// BenchmarkKey is one cursor key's update and view, some moves into a game.
func BenchmarkKey(b *testing.B) {
	for _, window := range []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 200, Height: 55}} {
		for _, entry := range catalog.Games {
			b.Run(fmt.Sprintf("%s/%dx%d", entry.Name, window.Width, window.Height), func(b *testing.B) {
				d := drive(b, Options{NoAnimation: true, Visit: visitOf(b, seeded(entry.Name, 1))})
				d.Update(window)
				for range 3 {
					d.press("⏎")
					d.finishAll()
				}
				for i := 0; b.Loop(); i++ {
					d.Update(keyOf(rune("jk"[i%2])))
					d.View()
				}
			})
		}
	}
}
