package remote

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/server/frame"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/visit"
	"github.com/recess/recess/ui"
)

const family = "👨\u200d👩\u200d👧"

// newEmulator returns an emulator whose answers are thrown away.
func newEmulator(t *testing.T, size Size) *vt.Emulator {
	emulator := vt.NewEmulator(size.Width, size.Height)
	go func() { _, _ = io.Copy(io.Discard, emulator) }()
	t.Cleanup(func() { _ = emulator.InputPipe().(io.Closer).Close() })
	return emulator
}

// redrawn shows a frame whole, with none of the code under test.
func redrawn(t *testing.T, f frame.Frame, profile colorprofile.Profile) *vt.Emulator {
	emulator := newEmulator(t, Size{f.Width, f.Height})
	for row, line := range strings.Split(f.Content, "\n") {
		_, _ = emulator.WriteString(ansi.CursorPosition(1, row+1) + line)
	}
	for y := range f.Height {
		for x := range f.Width {
			cell := emulator.CellAt(x, y)
			cell.Style = uv.ConvertStyle(cell.Style, profile)
		}
	}
	return emulator
}

// wantSameCells compares every cell but those that are excused.
func wantSameCells(t *testing.T, got, want *vt.Emulator, excused func(x, y int) bool) {
	t.Helper()
	for y := range want.Height() {
		for x := range want.Width() {
			if !got.CellAt(x, y).Equal(want.CellAt(x, y)) && !excused(x, y) {
				t.Fatalf("column %d of row %d is %+v, not %+v:\n%s\nwant:\n%s", x, y, got.CellAt(x, y), want.CellAt(x, y), got, want)
			}
		}
	}
}

// settle passes a message to a model, and then the messages of all the commands that follow from it.
func settle(model tea.Model, msg tea.Msg) {
	cmds, isBatch := msg.(tea.BatchMsg)
	if !isBatch {
		_, cmd := model.Update(msg)
		cmds = tea.BatchMsg{cmd}
	}
	for _, cmd := range cmds {
		if cmd != nil {
			settle(model, cmd())
		}
	}
}

// recessIn returns the real model in one of the games, with names in several scripts.
func recessIn(t *testing.T, seed int) tea.Model {
	plan := catalog.Usual(catalog.Games[seed%len(catalog.Games)].Name)
	plan.Seed = new(game.Seed(seed))
	if options, isCastle := plan.Options.(*catalog.CastleOptions); isCastle {
		options.Kit = &castle.Kit{Goal: 60, Tools: []castle.Tool{{Name: "铲子", Min: 1, Max: 9}, {Name: family, Min: 2, Max: 7}, {Name: "rââteau", Min: 4, Max: 5}}}
	}
	v := visit.NewServices(store.InMemory(), visit.Config{}).Local(t.Context())
	opened, err := v.Games.Start(t.Context(), plan)
	if err != nil {
		t.Fatal(err)
	}
	v.Opening.Game = opened
	model := ui.New(ui.Options{Visit: v, NoAnimation: true})
	settle(model, tea.ModeReportMsg{Mode: ansi.ModeUnicodeCore, Value: ansi.ModeSet})
	settle(model, tea.BatchMsg{model.Init()})
	return model
}

func randomKey(random *rand.Rand) tea.KeyPressMsg {
	keys := []rune("jjkklhtcvm?12\r\r\r\r\r\x1b")
	key := keys[random.IntN(len(keys))]
	if key < ' ' {
		return tea.KeyPressMsg{Code: key}
	}
	return tea.KeyPressMsg{Code: key, Text: string(key)}
}

func TestChangesAddUpToAFullRedraw(t *testing.T) {
	profiles := []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256, colorprofile.ANSI, colorprofile.ASCII, colorprofile.NoTTY}
	for seed := range 15 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			profile := profiles[seed%len(profiles)]
			size := Size{80, 24}
			emulator := newEmulator(t, size)
			screen := &display{out: emulator, profile: profile}
			model := &drawn{model: recessIn(t, seed), display: screen, terminal: Terminal{Largest: Size{240, 70}}, size: size}
			settle(model, tea.ColorProfileMsg{Profile: profile})
			for range 40 {
				if random.IntN(8) == 0 {
					size = Size{30 + random.IntN(100), 10 + random.IntN(30)}
					emulator.Resize(size.Width, size.Height)
					settle(model, tea.WindowSizeMsg{Width: size.Width, Height: size.Height})
				}
				for range 1 + random.IntN(3) { // the frames between are skipped, as for a slow client
					settle(model, randomKey(random))
				}
				model.View()
				screen.sender.Wait()
				whole := frame.Frame{Content: model.model.View().Content, Width: size.Width, Height: size.Height}
				wantSameCells(t, emulator, redrawn(t, whole, profile), func(int, int) bool { return false })
			}
		})
	}
}

func TestAWrongWidthSpoilsNoOtherCell(t *testing.T) {
	frames := []string{"ab" + family + "cd   e\nbelow", "ab" + family + "c\nbelow", "xy" + family + " z\nbelow", "xy  q\nbelow", "abcdefg" + family + "h\nbelow"}
	for _, drawnAs := range []string{"", "#", "######"} {
		got := newEmulator(t, Size{10, 3})
		_, _ = got.WriteString(takeTerminal)
		before := ""
		for _, content := range frames {
			after := frame.Frame{Content: content, Width: 10, Height: 3}
			sent := appendFrame(nil, before, after, colorprofile.TrueColor)
			_, _ = got.WriteString(strings.ReplaceAll(string(sent), family, drawnAs))
			own := strings.Index(content, family)
			wantSameCells(t, got, redrawn(t, after, colorprofile.TrueColor), func(x, y int) bool { return own >= 0 && y == 0 && (x == own || x == own+1) })
			before = content
		}
	}
}

func TestOnlyTextAndColoursOfWhatChangedAreSent(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"same\nsame", "same\nsame", ""},
		{"one\nheap of 19", "one\nheap of 18", "\x1b[2;10H8"},
		{"a long row", "a", "\x1b[1;2H\x1b[K"},
		{"\x1b[1ma\nb\x1b[m", "a\nb", "\x1b[1;1Ha\x1b[2;1Hb"},
		{"", "a\x1b]0;title\a\x1b[2J\r\bb", "\x1b[1;1Hab"},
		{"", "फावड़ा   5", "\x1b[1;1H\x1b[Kफावड़ा\x1b[1;6H 5\x1b[K"},
		{"", "abcdefghi铲\n\n\nunseen", "\x1b[1;1Habcdefghi"},
	} {
		got := appendFrame(nil, c.before, frame.Frame{Content: c.after, Width: 10, Height: 3}, colorprofile.TrueColor)
		if string(got) != c.want {
			t.Errorf("%q to %q sent %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestAStalledClientSkipsToTheNewestFrame(t *testing.T) {
	client, out := io.Pipe()
	screen := &display{out: out}
	for n := range 10_000 { // nobody is reading, so this ends only if showing never waits
		screen.show(frame.Frame{Content: strings.Repeat(fmt.Sprint(n%10), 70), Width: 80, Height: 24})
	}
	screen.show(frame.Frame{Content: "newest", Width: 80, Height: 24})
	go func() {
		screen.close()
		_ = out.Close()
	}()
	sent, _ := io.ReadAll(client)
	if len(sent) > 300 || !bytes.Contains(sent, []byte("newest")) {
		t.Errorf("sent %d bytes: %.300q", len(sent), sent)
	}
}
