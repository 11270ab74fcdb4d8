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
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/testkit/disktest"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/ui/internal/draw"
)

func thirtyTools() []castle.Tool {
	var tools []castle.Tool
	for i := range 30 {
		name := []string{strings.Repeat("铲", 22), "🪣 bucket ", "spade "}[i%3]
		tools = append(tools, castle.Tool{Name: fmt.Sprint(name, i), Min: 1 + i, Max: 40 + 2*i})
	}
	return tools
}

var windows = [][2]int{{40, 12}, {59, 17}, {60, 18}, {79, 23}, {80, 20}, {80, 24}, {100, 30}, {120, 36}, {200, 55}, {40, 50}, {200, 12}, {300, 90}, {10, 3}, {1, 1}}

// checkFit fails if anything spills over a window or is cut to fit it, or if drawing changes the view.
func (d *driver) checkFit() {
	d.t.Helper()
	before := d.View().Content
	for _, window := range windows {
		d.Update(tea.WindowSizeMsg{Width: window[0], Height: window[1]})
		content := d.View().Content
		if cut := draw.Cut(d.theme, d.window, d.drawWindow); cut != "" || !fits(content, d.window) {
			d.t.Fatalf("%q does not fit %v:\n%s", cut, d.window, ansi.Strip(content))
		}
	}
	d.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	d.checkContrast()
	if d.View().Content != before {
		d.t.Fatalf("drawing at other sizes changed this screen:\n%s\nto:\n%s", ansi.Strip(before), d.screen())
	}
}

func fits(content string, window draw.Size) bool {
	lines := strings.Split(content, "\n")
	for _, line := range lines {
		if ansi.StringWidth(line) > window.W {
			return false
		}
	}
	return len(lines) <= window.H && utf8.ValidString(content)
}

// stop is some keys, and a pattern for the screen that they must lead to.
type stop struct{ keys, screen string }

// tour checks that each stop is the screen that it should be, and that it fits every window.
func (d *driver) tour(stops ...stop) {
	d.t.Helper()
	for _, stop := range stops {
		d.press(stop.keys)
		d.see(stop.screen)
		d.checkFit()
	}
}

// rounds are the stops of a game's first rounds, each played with the same keys.
func rounds(keys string, count int) []stop {
	var stops []stop
	for round := range count {
		stops = append(stops, stop{keys, fmt.Sprintf("round %d · your move", round+2)})
	}
	return stops
}

func localTour(t *testing.T, plan catalog.Plan, stops ...stop) *driver {
	v := visitOf(t, plan)
	v.Account.Configure(func(s *model.Settings) { s.Name = strings.Repeat("名", 24) })
	d := drive(t, Options{NoAnimation: true, Visit: v})
	d.checkFit()
	d.tour(stops...)
	return d
}

func TestTheMenusFitEveryWindow(t *testing.T) {
	t.Parallel()
	localTour(t, heaps(30, 40),
		stop{"⏎", "Robin took"},
		stop{"⎋", "▸ Continue"},
		stop{"j?", "Recess +help.*Take turns"},
		stop{"⎋o", "Subtract a Square options"},
		stop{"↓↓↓" + strings.Repeat("x", 40), "▸ Own heaps +x+"},
		stop{"⏎", "Heaps are whole numbers"},
		stop{"⎋jo", "Sandcastles options.*Kit file"},
		stop{"⎋jo", "Beach options.*Builders"},
		stop{"⎋j⏎", "Beach career.*▸ ● Puddle Cove"},
		stop{"⏎", "Puddle Cove.*round 1 · your move"},
		stop{"⏎", "round 2 · your move"},
		stop{"⎋", "▸ Continue +Puddle Cove"},
		stop{"jjjjj⏎", "Learn +0 of 11"},
		stop{"⎋j⏎", "Daily.*not tried"},
		stop{"⎋j⏎", "Puzzle +grade 1.*Find the move"},
		stop{"nn", "Which tool is best"},
		stop{"⏎", "Solved!|Played out"},
		stop{"⎋jj⏎", "Ladder +0 of 45 stars"},
		stop{"⎋j⏎", "History.*Won/played.*unfinished"},
		stop{"s", "History.*s games"},
		stop{"sp", "Replay.*round 0 of 1"},
		stop{"l", "round 1 of 1.*Not finished"},
		stop{"⎋d", "Delete game 2 for good"},
		stop{"ydy", "No games yet"},
		stop{"⎋j⏎", "Settings.*▸ Name"},
		stop{"↓", "▸ Theme"},
	)
}

func TestTheHeapViewFitsEveryWindow(t *testing.T) {
	t.Parallel()
	localTour(t, heaps(3, 9),
		stop{"c", "none wins"},
		stop{"t", "You can win from here"},
		stop{"ttt", "a trap"},
		stop{"m", "Map.*your game.*whoever moves"},
		stop{"⎋⏎", "Robin took 1 from heap 1"},
		stop{"⏎", "You win!"},
		stop{"v", "Review.*move 1 of 4.*keeps the win"},
		stop{"l", "move 2 of 4"},
		stop{"G", "the end"},
	)
	localTour(t, heaps(999, 0, 1, 500, 999),
		stop{"cjjj961", "Heap 5   999 − 961"},
		stop{"tttt", "That leaves"},
		stop{"⏎", "your move.*Robin took"},
		stop{"abc", "Typed: abc"},
		stop{"⏎", "A whole number is needed"},
		stop{"m", "Map.*the rest as they were"},
		stop{"sk", "Map.*# +lost"},
		stop{"⎋v", "Review.*Chance for you"},
	)
}

func TestTheCastleViewFitsEveryWindow(t *testing.T) {
	t.Parallel()
	d := localTour(t, seeded(castle.Name, 1), stop{"c", "Chance.*%"}, stop{"tt", "Pick the spade"})
	d.tour(rounds("⏎", 5)...)
	d.tour(
		stop{"⏎", "game over"},
		stop{"m", "Map.*shovel"},
		stop{"⎋v", "Review.*Chance for you"},
		stop{"G", "the end"},
	)
	localTour(t, kit(thirtyTools()...),
		stop{"c", "Chance.*%"},
		stop{"tt", "Pick the"},
		stop{"1⏎", "round 2 · your move"},
		stop{"m", "Map.*your feet"},
		stop{"s⎋28⏎", "round 3 · your move|game over"},
		stop{"v", "Review.*Chance for you"},
	)
	localTour(t, kit(castle.Tool{Name: "crane", Min: 400, Max: 500}),
		stop{"c", "Chance.*%"},
		stop{"⏎", "game over"},
		stop{"v", "Review.*Chance for you"},
		stop{"G", "the end"},
	)
}

func TestTheBeachViewFitsEveryWindow(t *testing.T) {
	t.Parallel()
	d := localTour(t, seeded(beach.Name, 1), stop{"c", "Chance.*~"})
	for round := 2; !strings.Contains(d.screen(), "game over"); round++ {
		d.tour(stop{"tt", "Try the"}, stop{"⏎", fmt.Sprintf("round %d · your move|game over", round)})
	}
	d.tour(stop{"v", "Review.*Chance for you"}, stop{"lll", `By\s+estimate`}, stop{"G", "the end"})

	friends := seeded(beach.Name, 2)
	friends.People = 2
	localTour(t, friends,
		stop{" ", "▸ 1 pail"},
		stop{"⏎", "Player 2 picks next"},
		stop{" c", "Chance.*~"},
		stop{"6⏎", "No knock"},
	)
}

func TestServerViewsFitEveryWindow(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	disk := disktest.Wrap(store.InMemory())
	services := session.NewServices(disk, session.Config{})
	host := must.Get(services.Connect("", nil).Visit(ctx, session.Credentials{Key: []byte("key"), Name: strings.Repeat("名", 24)}))
	guest := must.Get(services.Connect("", nil).Visit(ctx, session.Credentials{Name: strings.Repeat("W", 30)}))
	hostRoom := func(plan catalog.Plan) (*match.Handle, string) {
		handle := must.Get(host.Games.Host(ctx, plan))
		return handle, string(handle.Snapshot().Room)
	}
	d := drive(t, Options{NoAnimation: true, Visit: guest})
	d.tour(
		stop{"", "You are a guest"},
		stop{"k⏎", "Return code.*XXXX"},
		stop{"x⏎", "No guest has that return code"},
		stop{"⎋kkkkkkkk⏎", "Leaderboard.*Nobody has finished"},
		stop{"⎋k⏎", "Nobody has a room open"},
		stop{"n", "Host a room.*Own heaps"},
		stop{"⏎", "Room  .*open seat.*Your return code"},
		stop{"x", "Give up your seat"},
		stop{"yc", "Join a room"},
		stop{"⏎", "There is no room"},
	)

	rival, code := hostRoom(catalog.Usual(marbles.Name))
	d.tour(stop{code + "⏎", "Subtract a Square.*名's move"}, stop{"x", "Resign this game"}, stop{"y", "You resigned"})
	must.Get(rival.Rematch(ctx))
	d.tour(stop{"", "A rematch is waiting"}, stop{"⎋", "Rooms.*1 free"}, stop{"⎋j⏎", "Leaderboard.*W+.* 0 +0 +1"})

	_, code = hostRoom(catalog.Usual(beach.Name))
	d.tour(stop{"⎋k⏎c" + code + "⏎", "Beach.*open seat.*open seat"})
	disk.Set(disktest.Full)
	d.tour(
		stop{"x", "Give up your seat"},
		stop{"nf", "not saved · round 1 · your move"},
		stop{"⏎", "Picks are secret.*Playing unsaved"},
		stop{"⎋", "Rooms.*playing"},
	)
	disk.Set(disktest.None)
}

func TestWideNamesKeepTheColumnsInLine(t *testing.T) {
	d := drive(t, Options{Visit: visitOf(t, kit(thirtyTools()...))})
	starts := map[int]int{}
	for line := range strings.Lines(d.screen()) {
		if before, _, found := strings.Cut(line, " to "); found && !strings.Contains(line, "First") {
			starts[draw.Width(before)]++
		}
	}
	if len(starts) != 1 {
		t.Errorf("the ranges start in these columns: %v", starts)
	}
}
