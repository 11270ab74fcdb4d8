//go:build unix

package ui

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/store"
)

// These tests drive the model directly, as an emulator would hide what spills over its edge.

func thirtyTools() (tools []castle.Tool) {
	for i := range 30 {
		name := []string{strings.Repeat("铲", 22), "🪣 bucket ", "spade "}[i%3]
		tools = append(tools, castle.Tool{Name: fmt.Sprint(name, i), Min: 1 + i, Max: 40 + 2*i})
	}
	return tools
}

func modelOf(options Options) *app {
	a := New(options).(*app)
	a.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	settle(a, a.Init())
	return a
}

// settle runs a command and all that follow from it. None may wait for anything.
func settle(a *app, cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	msg := cmd()
	if batch, ok := msg.(tea.BatchMsg); ok {
		for _, cmd := range batch {
			settle(a, cmd)
		}
		return
	}
	_, next := a.Update(msg)
	settle(a, next)
}

func keyOf(r rune) tea.KeyPressMsg {
	if code, ok := map[rune]rune{'⏎': tea.KeyEnter, '⎋': tea.KeyEscape, '↓': tea.KeyDown}[r]; ok {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: r, Text: string(r)}
}

var windows = []size{{40, 12}, {59, 17}, {60, 18}, {79, 23}, {80, 20}, {80, 24}, {120, 40}, {40, 50}, {200, 12}, {300, 90}, {10, 3}, {1, 1}}

// checkFit fails if anything spills over a window or is cut to fit it.
func checkFit(t *testing.T, a *app, after string) {
	t.Helper()
	for _, window := range windows {
		a.Update(tea.WindowSizeMsg{Width: window.w, Height: window.h})
		content := a.View().Content
		lines := strings.Split(content, "\n")
		spills := len(lines) > window.h || !utf8.ValidString(content)
		for _, line := range lines {
			spills = spills || ansi.StringWidth(strings.TrimRight(line, " ")) > window.w || width(line) != ansi.StringWidth(line)
		}
		if !window.tiny() {
			p, _, _, room := a.layout()
			spills = spills || len(p.body(room)) > room.h
		}
		if spills {
			t.Fatalf("%v after %q:\n%s", window, after, ansi.Strip(content))
		}
	}
	a.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
}

func TestEveryViewFitsEveryWindow(t *testing.T) {
	friends := seeded(beach.Name, 2)
	friends.People = 2
	for name, c := range map[string]struct {
		plan catalog.Plan
		keys string
	}{
		"menus":      {heaps(1), "⎋?⎋o↓↓↓x⏎⎋jo⎋jo⎋j⏎⏎⏎⎋⎋jj⏎⏎ttt⏎⎋j⏎⎋j⏎sspl⎋d⎋⎋j⏎↓"},
		"marbles":    {heaps(3, 9), "cttttmn⎋⏎⏎vlllll"},
		"five heaps": {heaps(999, 0, 1, 500, 999), "cjjj961tttt⏎abc⏎msk⎋vl"},
		"castle":     {seeded(castle.Name, 1), "cttt⏎⏎⏎⏎⏎⏎⏎⏎m⎋vlG"},
		"wide names": {kit(thirtyTools()...), "cttt28⏎ms⎋28⏎28⏎vG"},
		"overshoot":  {kit(castle.Tool{Name: "crane", Min: 400, Max: 500}), "c⏎vG"},
		"beach":      {seeded(beach.Name, 1), "c" + strings.Repeat("tt⏎", 14) + "vlllG"},
		"hot seat":   {friends, " ⏎ c6⏎"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			visit := visitOf(t, c.plan)
			_ = visit.Session.Configure(func(s *store.Settings) { s.Name = strings.Repeat("名", 24) })
			a := modelOf(Options{NoAnimation: true, Visit: visit})
			for i, r := range c.keys {
				checkFit(t, a, c.keys[:i])
				_, cmd := a.Update(keyOf(r))
				settle(a, cmd)
			}
			checkFit(t, a, c.keys)
		})
	}
}

func TestServerViewsFitEveryWindow(t *testing.T) {
	hall := match.NewHall(store.InMemory(), match.Limits{})
	host, guest := hall.Member([]byte("key"), strings.Repeat("名", 24)), hall.Guest(strings.Repeat("W", 30))
	for _, name := range []catalog.Plan{catalog.Usual(beach.Name), catalog.Usual(castle.Name), catalog.Usual(marbles.Name)} {
		room, err := host.Host(name)
		if err == nil {
			_, err = guest.Join(string(room.Snapshot().Room))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	a := New(Options{NoAnimation: true, Visit: &match.Visit{Session: guest}}).(*app)
	a.Init()
	const keys = "k⏎x⏎⎋kkkkk⏎⎋k⏎n⎋c⏎⎋⏎xy⎋⎋j⏎⎋k⏎j⏎x⎋⎋j⏎f⏎"
	for i, r := range keys {
		checkFit(t, a, keys[:i])
		a.Update(keyOf(r)) // the commands here wait for other people
	}
}

func TestWideNamesKeepTheColumnsInLine(t *testing.T) {
	a, starts := modelOf(Options{Visit: visitOf(t, kit(thirtyTools()...))}), map[int]int{}
	for line := range strings.Lines(ansi.Strip(a.View().Content)) {
		if before, _, found := strings.Cut(line, " to "); found && !strings.Contains(line, "First") {
			starts[width(before)]++
		}
	}
	if len(starts) != 1 {
		t.Errorf("the ranges start in these columns: %v", starts)
	}
}

func TestNoMoveIsMadeInAWindowTooSmallToShowIt(t *testing.T) {
	visit := visitOf(t, heaps(30, 40))
	a := modelOf(Options{Visit: visit})
	a.Update(tea.WindowSizeMsg{Width: 10, Height: 3})
	if a.Update(keyOf('⏎')); len(visit.Game.Snapshot().Turns) > 0 {
		t.Error("a move was made")
	}
}

func TestAnOldReplyNeverReachesANewGame(t *testing.T) {
	a := modelOf(Options{NoAnimation: true, Visit: visitOf(t, heaps(30, 40))})
	_, oldReply := a.Update(keyOf('⏎'))
	for _, r := range "⎋j⏎" {
		a.Update(keyOf(r))
	}
	before := a.View().Content
	settle(a, oldReply)
	if after := a.View().Content; oldReply == nil || after != before || !strings.Contains(after, "Take a square number") {
		t.Errorf("the new game changed:\n%s", after)
	}
}

// If a command were left over, settle would never end; so it is enough that
// a move's animation and reply run out, and that a cursor key starts nothing.
func TestAWaitingGameHasNothingRunning(t *testing.T) {
	for _, entry := range catalog.Games {
		a := modelOf(Options{Visit: visitOf(t, seeded(entry.Name, 1))})
		_, cmd := a.Update(keyOf('⏎'))
		if settle(a, cmd); !strings.Contains(a.View().Content, "your move") {
			t.Errorf("%s did not come back to the player", entry.Name)
		}
		if _, cmd := a.Update(keyOf('j')); cmd != nil {
			t.Errorf("%s: a cursor key started a command", entry.Name)
		}
	}
}

func TestASolveDelaysNeitherTheFirstFrameNorAKey(t *testing.T) {
	a := modelOf(Options{Visit: visitOf(t, kit(thirtyTools()...))})
	_, solve := a.Update(keyOf('c'))
	a.Update(keyOf('j'))
	if content := a.View().Content; strings.Contains(content, "%") || !strings.Contains(content, "2/30") {
		t.Errorf("the view waited for the solve:\n%s", content)
	}
	if settle(a, solve); !strings.Contains(a.View().Content, "%") {
		t.Error("the chances never came")
	}
}

// BenchmarkKey is one cursor key's update and view at 80x24, some moves into a game.
func BenchmarkKey(b *testing.B) {
	for _, entry := range catalog.Games {
		b.Run(string(entry.Name), func(b *testing.B) {
			a := modelOf(Options{NoAnimation: true, Visit: visitOf(b, seeded(entry.Name, 1))})
			for range 3 {
				_, cmd := a.Update(keyOf('⏎'))
				settle(a, cmd)
			}
			for i := 0; b.Loop(); i++ {
				a.Update(keyOf(rune("jk"[i%2])))
				a.View()
			}
		})
	}
}
