// Package remote runs a Bubble Tea program for a client at the far end of a
// connection. Bubble Tea's own renderer waits for a tick and keeps two screens
// of cells for each player; this sends what has changed as soon as it changes.
package remote

import (
	"context"
	"image/color"
	"io"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/recess/recess/internal/term/frame"
)

// Size is the size of a window, in cells.
type Size struct{ Width, Height int }

// Window is the size of a client's window, and the limit on that size.
type Window struct {
	// Size is what the client has said, and Largest the most that is drawn.
	Size, Largest Size
	Profile       colorprofile.Profile
	// Light is set for a client that has said beforehand that its background is.
	Light bool
}

// Model is a Bubble Tea model that can also give its view as cells, in the size and
// the colours that it has been told of. Its Update changes it in place.
type Model interface {
	tea.Model
	Frame() *frame.Frame
}

// Painter sends one kind of client what turns before into after. Before is nil for a frame that is to be drawn whole.
// It may take as long as the client does, and is never called twice at once.
type Painter interface {
	Paint(before, after *frame.Frame)
}

// Program is a model that is drawn for a remote client.
type Program struct {
	window  Window
	program *tea.Program
	display *display
}

// NewProgram returns a program that runs until the model quits or the context ends.
func NewProgram(ctx context.Context, model Model, window Window, painter Painter) *Program {
	p := &Program{window: window, display: &display{painter: painter}}
	p.program = tea.NewProgram(&drawn{model: model, display: p.display, window: window, size: window.fitted(window.Size, Size{80, 24})},
		tea.WithContext(ctx),
		tea.WithInput(nil),
		tea.WithOutput(io.Discard),
		tea.WithoutRenderer(),
		tea.WithFPS(1), // it has a ticker even with no renderer
		tea.WithoutSignalHandler(),
		tea.WithEnvironment([]string{}),
		tea.WithColorProfile(window.Profile),
		tea.WithFilter(refuseSuspend),
	)
	return p
}

// Run returns once the last frame has been painted.
func (p *Program) Run() error {
	_, err := p.program.Run()
	p.display.sender.Wait()
	return err
}

// Send gives the model a message. It returns at once if the program has stopped.
func (p *Program) Send(msg tea.Msg) { p.program.Send(msg) }

// Resize tells the model of the window's new size.
func (p *Program) Resize(size Size) {
	size = p.window.fitted(size, Size{}) // Bubble Tea would drop a size that is far too large
	p.Send(tea.WindowSizeMsg{Width: size.Width, Height: size.Height})
}

// EndInput is for a client that has gone. Unlike Quit, it waits its turn behind the keys that came before it.
func (p *Program) EndInput() { p.Send(tea.KeyPressMsg{Code: 'c', Mod: tea.ModCtrl}) }

// refuseSuspend is there because suspending one player's program would stop the whole server.
func refuseSuspend(_ tea.Model, msg tea.Msg) tea.Msg {
	if _, suspends := msg.(tea.SuspendMsg); suspends {
		return nil
	}
	return msg
}

// fitted keeps a size within the limits. A width or height of 0 means no change (RFC 4254, section 6.2).
func (w Window) fitted(size, was Size) Size {
	if size.Width <= 0 {
		size.Width = was.Width
	}
	if size.Height <= 0 {
		size.Height = was.Height
	}
	return Size{min(size.Width, w.Largest.Width), min(size.Height, w.Largest.Height)}
}

// Background is the message that tells a model whether its client's is light.
func Background(light bool) tea.BackgroundColorMsg {
	if light {
		return tea.BackgroundColorMsg{Color: color.White}
	}
	return tea.BackgroundColorMsg{Color: color.Black}
}

// drawn is a model whose frames go to a display. Bubble Tea calls View after every message.
type drawn struct {
	model   Model
	display *display
	window  Window
	size    Size
}

// Init gives the model its size and colours before its first view, so that no frame is drawn for a guess at them.
func (d *drawn) Init() tea.Cmd {
	return tea.Batch(d.model.Init(), d.pass(d.sizeMsg()), d.pass(tea.ColorProfileMsg{Profile: d.window.Profile}), d.pass(Background(d.window.Light)))
}

func (d *drawn) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	// Sizes also come in a client's input, so they are fitted here too.
	if window, resized := msg.(tea.WindowSizeMsg); resized {
		if window.Width > 0 || window.Height > 0 {
			d.display.spoil()
		}
		d.size = d.window.fitted(Size{window.Width, window.Height}, d.size)
		msg = d.sizeMsg()
	}
	if msg == tea.ClearScreen() {
		d.display.spoil()
	}
	return d, d.pass(msg)
}

func (d *drawn) View() tea.View {
	d.display.show(d.model.Frame())
	return tea.View{}
}

func (d *drawn) pass(msg tea.Msg) tea.Cmd {
	_, cmd := d.model.Update(msg)
	return cmd
}

func (d *drawn) sizeMsg() tea.WindowSizeMsg {
	return tea.WindowSizeMsg{Width: d.size.Width, Height: d.size.Height}
}
