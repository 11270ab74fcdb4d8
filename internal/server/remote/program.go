package remote

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/term/frame"
)

// inboxSize is how many messages may wait for a model. A sender of any more waits too, so none is lost.
const inboxSize = 16

// ErrPanic ends a program whose model, or one of its commands, has panicked.
var ErrPanic = errors.New("panic in a view")

// errQuit is why a program has ended when its model has asked for that.
var errQuit = errors.New("the model has quit")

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
	life context.Context
	end  context.CancelCauseFunc

	inbox chan tea.Msg
	// waiting counts the messages that have not been handled. Whoever raises it from zero starts [Program.work].
	waiting atomic.Int32

	// mu is held while the model is in use.
	mu      sync.Mutex
	model   Model
	window  Window
	display display
}

// startMsg is a program's first message.
type startMsg struct{}

// NewProgram returns a program that runs until the model quits or the context ends.
func NewProgram(ctx context.Context, model Model, window Window, painter Painter) *Program {
	window.Size = window.fitted(window.Size, Size{80, 24})
	p := &Program{inbox: make(chan tea.Msg, inboxSize), model: model, window: window, display: display{painter: painter}}
	p.life, p.end = context.WithCancelCause(ctx)
	p.inbox <- startMsg{}
	p.waiting.Store(1)
	return p
}

// Run returns once the model is no longer in use and its last frame has been painted.
func (p *Program) Run() error {
	inBackground(p.work)
	<-p.life.Done()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.display.sender.Wait()
	if err := context.Cause(p.life); !errors.Is(err, errQuit) {
		return err
	}
	return nil
}

// Send gives the model a message. It returns at once if the program has ended.
func (p *Program) Send(msg tea.Msg) {
	select {
	case p.inbox <- msg:
	case <-p.life.Done():
		return
	}
	if p.waiting.Add(1) == 1 {
		inBackground(p.work)
	}
}

// Resize tells the model of the window's new size.
func (p *Program) Resize(size Size) {
	p.Send(tea.WindowSizeMsg{Width: size.Width, Height: size.Height})
}

// EndInput is for a client that has gone. Unlike Quit, it waits its turn behind the keys that came before it.
func (p *Program) EndInput() { p.Send(tea.KeyPressMsg{Code: 'c', Mod: tea.ModCtrl}) }

// work handles the messages that are waiting, and draws one frame for all of them.
// Sending that frame comes last, so that a slow client never holds up the next messages.
func (p *Program) work() {
	defer p.endOnPanic()
	count := p.waiting.Load()
	mustSend := p.updateAndDraw(count)
	if p.waiting.Add(-count) > 0 {
		inBackground(p.work)
	}
	if mustSend {
		p.display.catchUp()
	}
}

func (p *Program) updateAndDraw(count int32) (mustSend bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for range count {
		msg := <-p.inbox
		if p.life.Err() != nil {
			return false
		}
		if _, quits := msg.(tea.QuitMsg); quits {
			p.end(errQuit)
			break
		}
		p.update(msg)
	}
	return p.display.show(p.draw())
}

// framesEachCore is how many frames may be in hand at once, for each core. With only one, a frame
// that is waiting behind a search would keep all the others waiting while a core is idle.
const framesEachCore = 32

// drawing is where the other frames wait on an overloaded server. Otherwise they would wait in
// Go's own queue, and the goroutine that saves everybody's moves would wait behind them all.
var drawing = make(chan struct{}, framesEachCore*runtime.GOMAXPROCS(0))

func (p *Program) draw() *frame.Frame {
	drawing <- struct{}{}
	defer func() { <-drawing }()
	return p.model.Frame()
}

func (p *Program) update(msg tea.Msg) {
	switch msg := msg.(type) {
	case startMsg:
		// The model learns its size and colours before its first frame, so that none is drawn for a guess at them.
		p.start(p.model.Init())
		p.resize(Size{})
		p.pass(tea.ColorProfileMsg{Profile: p.window.Profile})
		p.pass(Background(p.window.Light))
	case tea.WindowSizeMsg:
		p.resize(Size{msg.Width, msg.Height})
	default:
		if msg == tea.ClearScreen() {
			p.display.spoil()
		}
		p.pass(msg)
	}
}

func (p *Program) resize(size Size) {
	if size.Width > 0 || size.Height > 0 {
		p.display.spoil()
	}
	p.window.Size = p.window.fitted(size, p.window.Size)
	p.pass(tea.WindowSizeMsg{Width: p.window.Size.Width, Height: p.window.Size.Height})
}

// pass needs no new model from Update, which changes the model in place.
func (p *Program) pass(msg tea.Msg) {
	_, cmd := p.model.Update(msg)
	p.start(cmd)
}

// start runs a command, and gives the model its result.
func (p *Program) start(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	inBackground(func() {
		defer p.endOnPanic()
		switch result := cmd().(type) {
		case nil:
		case tea.BatchMsg:
			for _, each := range result {
				p.start(each)
			}
		default:
			p.Send(result)
		}
	})
}

// endOnPanic is deferred, so that a fault in one player's screen ends only that player's program.
func (p *Program) endOnPanic() {
	if cause := recover(); cause != nil {
		p.end(fmt.Errorf("%w: %v\n%s", ErrPanic, cause, debug.Stack()))
	}
}
