//go:build unix

package ui

import (
	"image/color"
	"strings"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/testkit/must"
)

func TestMarblesFromTheMenuToAWinAndALoss(t *testing.T) {
	t.Parallel()
	s := menuScreen(t)
	s.Type("o", down, down, down, "3,9", enter)
	s.See("Heap 1   3", "Heap 2   9", "your move")
	s.Type(down, right, right, enter)
	s.See("Robin took 1 from heap 1.", "your move")
	s.Type(enter)
	s.See("You win!", "Robin took the last marble.", "r rematch", "Heap 1   0")

	s.Type("r")
	s.See("Heap 2   9", "your move")
	s.Type(esc, "o", down, down, down, "1,0", enter, enter)
	s.See("Robin wins.", "You took the last marble.")
	if strings.Contains(s.Screen(), "2 Robin") {
		t.Errorf("the computer replied after the end:\n%s", s.Screen())
	}
}

func TestCastleFromTheMenuToAWinAndALoss(t *testing.T) {
	t.Parallel()
	for seed, result := range map[string]string{"1": "You win!", "2": "Robin wins."} {
		s := menuScreen(t)
		s.Type(down, "o", up, seed, enter)
		s.rounds(func() { s.Type("2", enter) })
		s.See(result, "built", "v review")
	}
}

func TestADealtGameStartsOnEnterAndAnimates(t *testing.T) {
	t.Parallel()
	s := run(t, Options{}, color.Black)
	s.Type(right, enter, enter)
	s.See("You vs Pip", "Pip took", "your move")
}

func TestTypedNumbersGetTheGamesOwnReason(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, heaps(20, 99))
	for _, c := range [][2]string{
		{"abc", "A whole number is needed."}, {"-4", "Too few!"}, {"4.5", "A whole number is needed."},
		{strings.Repeat("9", 30), "Too many! Choose a square number from 1 to 16."}, {"6", "Not a square!"},
	} {
		s.Type(c[0], enter)
		s.See(c[1], "Heap 1   20", "You vs Robin · your move")
	}
	for _, c := range [][2]string{{" 4 ", "− 4 ="}, {"09", "− 9 ="}, {"+4", "− 4 ="}, {"\x1b[200~16\r\n\x1b[201~", "− 16 ="}} {
		s.Type(left, left, left)
		s.See("− 1 =")
		s.Type(c[0])
		s.See(c[1])
	}
}

func TestKeysInOneWriteActAsIfTypedSlowly(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, heaps(5, 6, 7, 8, 9))
	s.Type("jjj")
	s.See("▸ Heap 4")
	s.Type(up, "kl")
	s.See("▸ Heap 2   6 − 4 = 2")
}

func TestDigitsMoveTheToolCursorAndOnlyEnterPlays(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, seeded(castle.Name, 1))
	s.Type("23")
	s.See("▸ 3 bucket", "5-27", "round 1")
	s.Type("9", enter)
	s.See("You only have 4 tools to choose from.", "round 1")
}

func TestHoldingEnterMovesForNobodyElseAndLeavesTheResult(t *testing.T) {
	t.Parallel()
	v := visitOf(t, kit(castle.Tool{Name: "slab", Min: 50, Max: 50}))
	s := run(t, Options{Visit: v}, color.Black)
	s.rounds(func() { s.Type(strings.Repeat(enter, 20)) })
	s.Type(strings.Repeat(enter, 20), "?")
	s.See("scroll")
	s.Type(esc)
	s.See("It's a draw.", "Both castles reached 100 feet.")
	if turns := v.Opening.Game.Snapshot().Turns; len(turns) != 4 {
		t.Errorf("%d turns were played", len(turns))
	}
}

func TestHintCoachAndUndo(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, heaps(3, 9))
	for _, step := range []string{"You can win from here.", "Look at heap 2.", "Take 9 from heap 2.", "a trap"} {
		s.Type("t")
		s.See(step, "assisted")
	}
	s.Type("c")
	s.See("1✗", "4✓", "[9✓]", "✗ none wins")
	s.Type(enter)
	s.See("took 1 from heap 1", "Heap 2   0")
	s.Type("u")
	s.See("Heap 1   3", "Heap 2   9", "assisted · your move")

	s = gameScreen(t, seeded(castle.Name, 1))
	s.Type("c")
	s.See("Chance", "46.3%✓", "against perfect play")
	s.Type("tt")
	s.See("Pick the spade. It gains 0.3 points", "▸ 2 spade")
}

func TestReviewFindsTheMistakeAndTriesAgain(t *testing.T) {
	t.Parallel()
	plan := heaps(0, 5)
	plan.Level = 5
	s := gameScreen(t, plan)
	s.Type("1", enter)
	s.See("Sage took 1")
	s.Type(enter)
	s.See("Heap 2   1", "your move")
	s.Type(enter)
	s.See("Sage wins.")
	s.Type("v")
	s.See("move 1 of 5", "That threw the win away. Taking 4 from heap 2", "Now the reply 1 from heap 2 wins.", "Move 1 let the win go")
	s.Type(right, right)
	s.See("move 3 of 5", "already lost")
	s.Type("m")
	s.See("Map", "lost: leave these", "Every heap is empty")
	s.Type(right)
	s.See("With 1 in heap 2 and 0 in heap 1, whoever moves loses")
	s.Type(esc, "wa", "4", enter)
	s.See("You win!", "assisted")
}

func TestBeachToTheEndByItsHints(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, seeded(beach.Name, 1))
	s.See("Sand is dry, then wet", "●3", "tide in 12 rounds", "Finch", "needs 25 feet", "nobody is ahead")
	s.Type("5", enter)
	s.See("No turret: needs 25 feet.")
	s.rounds(func() {
		s.Type("tt")
		s.See("Try the", "estimate")
		s.Type(enter)
	})
	s.See("The tallest finished castle", "▲▲▲")
	s.Type("v")
	s.See("Review", "stimate")
}

func TestAtOneKeyboardAPickStaysHidden(t *testing.T) {
	t.Parallel()
	plan := seeded(beach.Name, 1)
	plan.People = 2
	plan.Options = &catalog.BeachOptions{Builders: 2}
	after := map[string]string{}
	for _, pick := range []string{"3", "4"} {
		s := gameScreen(t, plan)
		s.See("Player 1 picks next")
		s.Type(" ", pick, enter, enter)
		s.See("Player 2 picks next")
		s.Type(" ")
		s.See("▸ 1 pail", "nobody is ahead", "enter pick")
		after[pick] = s.Screen()
		s.Type(enter)
		s.See("round 2", "pail +")
	}
	if after["3"] != after["4"] {
		t.Errorf("the second person can tell the picks apart:\n%s\n%s", after["3"], after["4"])
	}
}

func TestACareerWinRaisesSkillAndOpensTheNextBeach(t *testing.T) {
	t.Parallel()
	s := menuScreen(t)
	s.Type("jjj", enter, down, enter)
	s.See("win at Puddle Cove first")
	s.Type(up, enter)
	for won, tries := false, 0; !won && tries < 30; tries++ {
		s.See("Puddle Cove", "round 1")
		s.rounds(func() {
			s.Type("tt")
			s.See("Try the")
			s.Type(enter)
		})
		s.Match(`Skill \d`)
		won = strings.Contains(s.Screen(), "n on to Turret Point")
		if !won {
			s.Type("r")
		}
	}
	s.Match(`Skill [23]`)
	s.Type("n")
	s.See("Turret Point", "three turrets")
}

func TestHistoryResumesReplaysAndDeletes(t *testing.T) {
	t.Parallel()
	s := gameScreen(t, heaps(30, 40))
	s.Type("4", enter)
	s.See("Robin took")
	s.Type(esc)
	s.See("▸ Continue", "where you left off")
	s.Type(up, up, enter)
	s.See("History", "unfinished", "enter resume")
	s.Type("p", right)
	s.See("Replay", "You took 4 from heap 1.")
	s.Type(esc, enter)
	s.See("your move", "Robin took")
	s.Type(esc, "dn")
	s.See("unfinished")
	s.Type("dy")
	s.See("No games yet.")
}

func TestHistoryShowsWinsStreaksAndTheHighestLevelBeaten(t *testing.T) {
	t.Parallel()
	plan := catalog.Usual(marbles.Name)
	plan.Level = 5 // so the deal can be won
	v := visitOf(t, plan)
	handle := v.Opening.Game
	for snap := handle.Snapshot(); !snap.Ended; snap = handle.Snapshot() {
		must.Do(handle.Play(t.Context(), snap, game.Rate(snap.State, 0).Best().Move))
		must.Do(handle.PlayComputer(t.Context()))
	}
	v.Opening = session.Opening{}
	s := run(t, Options{Visit: v}, color.Black)
	s.Type(up, up, enter)
	s.See("1/1", "best streak 1", "Highest level beaten: 5 in Subtract a Square.")
}

func TestAFieldGetsEveryLetter(t *testing.T) {
	t.Parallel()
	s := menuScreen(t)
	s.Type(up, enter, "Jacq?ui jk", "\x16")
	s.See("Jacq?ui jk")
	s.Type(enter)
	s.See("Recess", "Jacq?ui jk")
	s.Type("q")
	s.Ended()
}
