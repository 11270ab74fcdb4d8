//go:build unix

package ui

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/testkit/termtest"
)

func TestTheMouseChoosesAndThenPlays(t *testing.T) {
	t.Parallel()
	s := menuScreen(t)
	s.Click("Sandcastles")
	s.See("▸ Sandcastles")
	s.Click("Robin, level 1")
	s.See("Pip, level 2")
	s.Click("▸ Sandcastles")
	s.Click("3 bucket")
	s.See("▸ 3 bucket", "round 1")
	s.Type(termtest.WheelDown)
	s.Click("▸ 4 pail")
	s.See("round 2 · your move", "pail +1")
	s.Click("t hint")
	s.See("With the best tool")
	s.Click("esc menu")
	s.See("▸ Continue")
}

func TestAGameOfMarblesNeedsNoKey(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, heaps(3, 9))
	s.Click("Heap 2")
	s.See("▸ Heap 2")
	s.Click("9 ")
	s.See("▸ Heap 2   9 − 1")
	s.Click("████") // the far left of the first bar
	s.See("▸ Heap 1   3 − 1")
	s.Click("↓ heap")
	s.Click("→ amount  ")
	s.See("[4]")
	s.Click("→ amount  ")
	s.Click("[9]")
	s.See("Robin took 1 from heap 1.", "your move")
	s.Click("[1]")
	s.Click(" v review ")
	s.See("Review", "move 1 of 4", "keeps the win", "a try again")
	s.Click("m map")
	s.See("Every heap is empty")
	s.Click("◆")
	s.Click("esc back")
	s.See("Review")
}

func TestAClickOnAClosedActionGetsItsReason(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, seeded(beach.Name, 1))
	s.Click("5 turret")
	s.Click("▸ 5 turret")
	s.See("No turret: needs 25 feet.", "round 1")
}

func TestAQuestionCanBeAnsweredByAClick(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, seeded(castle.Name, 1))
	s.Type("m")
	s.Click("y yes")
	s.See("Map", "your game")
}

func TestSettingsGiveTheMouseBackToTheTerminal(t *testing.T) {
	t.Parallel()
	s := menuScreen(t)
	s.Click("Settings")
	s.Click("▸ Settings")
	s.Click("Mouse")
	s.Click("on ▸")
	s.Until("the mouse released", func(screen string, _ bool) bool {
		raw := s.Raw()
		released := strings.LastIndex(raw, ansi.ResetModeMouseButtonEvent) > strings.LastIndex(raw, ansi.SetModeMouseButtonEvent)
		return released && strings.Contains(screen, "off ▸")
	})
	s.Click("Theme")
	s.Type(up)
	s.See("▸ Drawing")
}

func TestLeftAndRightChooseTheWaterOrTheTool(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, seeded(beach.Name, 1)) // the sand is dry, then wet
	s.Type(down)
	s.Match(`▸ 2 bucket +9-21 +◂●●●○▸`)
	s.Type(left, left)
	s.Match(`▸ 2 bucket +6-15 +◂●○○○▸`)
	s.Click("○▸")
	s.Match(`▸ 2 bucket +8-18 +◂●●○○▸`)
	s.Click("◂")
	s.Match(`▸ 2 bucket +6-15`)
	s.Type(left, enter)
	s.Match(`round 2 · your move(?s:.*)●3 (half )?bucket`)

	s.Type("6")
	s.See("knock ◂shovel▸", "←→ tool")
	s.Type(left, left, left)
	s.Match(`knock ◂pail▸ +8-11`)
	s.Type(enter)
	s.Match(`round 3 · your move(?s:.*)You.* (knocked|hit) `)
}
