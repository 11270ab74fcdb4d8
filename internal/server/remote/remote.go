// Package remote runs a Bubble Tea program on a terminal at the far end of a
// connection. Bubble Tea's own renderer waits for a tick and keeps two screens
// of cells for each player; this sends what has changed as soon as it changes.
package remote

import (
	"context"
	"fmt"
	"io"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"github.com/recess/recess/internal/frame"
	"github.com/recess/recess/internal/terminal"
)

// answerWait is the longest that leaving waits for a terminal to answer our questions.
const answerWait = time.Second

// Size is a window's, in cells.
type Size struct{ Width, Height int }

// Terminal is a client's terminal, and the limits on it.
type Terminal struct {
	In  io.Reader
	Out io.Writer
	Env terminal.Env
	// Size is what the client has said, and Largest the most that is drawn.
	Size, Largest Size
	// LongestPaste is in bytes. Complaint makes the message that tells the model of a longer one.
	LongestPaste int
	Complaint    func(error) tea.Msg
}

// Model is a Bubble Tea model that can also give its view as cells, in the size and
// the colours that it has been told of. Its Update changes it in place.
type Model interface {
	tea.Model
	Frame() *frame.Frame
}

// Program is a model on a remote terminal.
type Program struct {
	terminal Terminal
	program  *tea.Program
	display  *display
	// answered ends when no answer from the terminal is still to come.
	answered   context.Context
	noteAnswer context.CancelFunc
}

// NewProgram returns a program that runs until the model quits or the context ends.
func NewProgram(ctx context.Context, model Model, t Terminal) *Program {
	p := &Program{terminal: t, display: &display{out: t.Out}}
	p.answered, p.noteAnswer = context.WithCancel(context.Background())
	size := t.fitted(t.Size, Size{80, 24})
	p.program = tea.NewProgram(&drawn{model: model, display: p.display, terminal: t, size: size},
		tea.WithContext(ctx),
		tea.WithInput(nil),
		tea.WithOutput(io.Discard),
		tea.WithoutRenderer(),
		tea.WithFPS(1), // it has a ticker even with no renderer
		tea.WithoutSignalHandler(),
		tea.WithEnvironment(t.Env),
		tea.WithColorProfile(t.Env.Profile()),
		tea.WithFilter(refuseSuspend),
	)
	return p
}

// Run leaves the terminal as it found it, however the program ends.
func (p *Program) Run() error {
	go p.forwardKeys()
	_, err := p.program.Run()
	if p.display.close() {
		// An answer that came after we had gone would be typed into the player's shell.
		select {
		case <-p.answered.Done():
		case <-time.After(answerWait):
		}
	}
	return err
}

// Resize tells the model of the window's new size.
func (p *Program) Resize(size Size) {
	size = p.terminal.fitted(size, Size{}) // Bubble Tea would drop a size that is far too large
	p.program.Send(tea.WindowSizeMsg{Width: size.Width, Height: size.Height})
}

func (p *Program) forwardKeys() {
	keys := keyboard{longestPaste: p.terminal.LongestPaste, send: p.forward}
	keys.read(p.terminal.In)
	p.noteAnswer()
	// Unlike Quit, a key waits its turn behind those that came before it.
	p.program.Send(tea.KeyPressMsg{Code: 'c', Mod: tea.ModCtrl})
}

// forward returns at once if the program has stopped.
func (p *Program) forward(event uv.Event) {
	switch event.(type) {
	case uv.PrimaryDeviceAttributesEvent:
		p.noteAnswer()
	case uv.MouseReleaseEvent, uv.MouseMotionEvent: // no view uses these, and each would cost a frame
	case longPaste:
		tooLong := fmt.Errorf("that paste is too long: the most is %d bytes", p.terminal.LongestPaste)
		p.program.Send(p.terminal.Complaint(tooLong))
	default:
		p.program.Send(event)
	}
}

// refuseSuspend is there because suspending one player's program would stop the whole server.
func refuseSuspend(_ tea.Model, msg tea.Msg) tea.Msg {
	if _, suspends := msg.(tea.SuspendMsg); suspends {
		return nil
	}
	return msg
}

// fitted keeps a size within the limits. A width or height of 0 means no change (RFC 4254, section 6.2).
func (t Terminal) fitted(size, was Size) Size {
	if size.Width <= 0 {
		size.Width = was.Width
	}
	if size.Height <= 0 {
		size.Height = was.Height
	}
	return Size{min(size.Width, t.Largest.Width), min(size.Height, t.Largest.Height)}
}

// drawn is a model whose frames go to a display. Bubble Tea calls View after every message.
type drawn struct {
	model    Model
	display  *display
	terminal Terminal
	size     Size
}

// Init gives the model its size and colours first, so that no frame is drawn for a guess at them.
func (d *drawn) Init() tea.Cmd {
	return tea.Batch(d.pass(d.sizeMsg()), d.pass(tea.ColorProfileMsg{Profile: d.terminal.Env.Profile()}), d.model.Init())
}

func (d *drawn) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	// Sizes also come in a client's input, so they are fitted here too.
	if window, resized := msg.(tea.WindowSizeMsg); resized {
		if window.Width > 0 || window.Height > 0 {
			d.display.spoil()
		}
		d.size = d.terminal.fitted(Size{window.Width, window.Height}, d.size)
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
