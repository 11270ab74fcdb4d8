package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	xterm "github.com/charmbracelet/x/term"

	"github.com/recess/recess/internal/term"
)

// framesPerSecond is the most that Bubble Tea allows. It halves the usual wait from key to screen, and costs nothing when idle.
const framesPerSecond = 120

// runScreen runs a model on this process's terminal, with Bubble Tea's own renderer.
func runScreen(ctx context.Context, model tea.Model, profile colorprofile.Profile) error {
	options := []tea.ProgramOption{
		tea.WithContext(ctx),
		tea.WithInput(&term.Input{File: os.Stdin}),
		tea.WithoutSignalHandler(),
		tea.WithColorProfile(profile),
		tea.WithFPS(framesPerSecond),
	}
	if size, believed := windowSize(); believed {
		out := &earlyOutput{File: os.Stdout, profile: profile}
		defer out.takeBack()
		model, _ = model.Update(size)
		model, _ = model.Update(tea.ColorProfileMsg{Profile: profile})
		model = &drawnEarly{model, out}
		options = append(options, tea.WithOutput(out))
	} else {
		// Bubble Tea would make room for every cell, so it is given no terminal to measure.
		options = append(options, tea.WithOutput(struct{ io.Writer }{os.Stdout}), tea.WithWindowSize(80, 24))
	}
	_, err := tea.NewProgram(model, options...).Run()
	return err
}

// windowSize does not believe a size that no terminal has, as some serial consoles claim.
func windowSize() (size tea.WindowSizeMsg, believed bool) {
	const longestSide, mostCells = 4096, 1 << 20
	width, height, _ := xterm.GetSize(os.Stdout.Fd()) // with no size, Bubble Tea guesses one
	return tea.WindowSizeMsg{Width: width, Height: height}, max(width, height) <= longestSide && width*height <= mostCells
}

// drawnEarly shows a model's first frame at once. Bubble Tea draws only on a tick,
// and waiting for the first took longer than loading the program. Update returns
// the model inside, so this is gone after the first message.
type drawnEarly struct {
	tea.Model
	out *earlyOutput
}

func (d *drawnEarly) View() tea.View {
	view := d.Model.View()
	d.out.show(view.Content)
	return view
}

// earlyOutput is a terminal that may be showing a frame that Bubble Tea knows nothing of.
type earlyOutput struct {
	xterm.File
	profile colorprofile.Profile
	showing atomic.Bool
}

const (
	beginEarlyFrame = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.CursorHomePosition
	endEarlyFrame   = ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
)

func (o *earlyOutput) show(frame string) {
	if frame == "" || o.showing.Swap(true) {
		return
	}
	whole := bytes.NewBufferString(beginEarlyFrame)
	coloured := colorprofile.Writer{Forward: whole, Profile: o.profile}
	_, _ = coloured.WriteString(strings.ReplaceAll(frame, "\n", "\r\n"))
	_, _ = o.File.Write(whole.Bytes()) // Bubble Tea reports a terminal that cannot be written to
}

// Write leaves the early frame in the same write as Bubble Tea's first, so that
// Bubble Tea finds the terminal as it expects, and nothing flickers.
func (o *earlyOutput) Write(p []byte) (int, error) {
	if !bytes.Contains(p, []byte(ansi.SetModeAltScreenSaveCursor)) || !o.showing.Swap(false) {
		return o.File.Write(p)
	}
	n, err := o.File.Write(append([]byte(endEarlyFrame), p...))
	return max(n-len(endEarlyFrame), 0), err
}

// takeBack is for a program that ended before it drew anything.
func (o *earlyOutput) takeBack() {
	if o.showing.Swap(false) {
		_, _ = io.WriteString(o.File, endEarlyFrame)
	}
}
