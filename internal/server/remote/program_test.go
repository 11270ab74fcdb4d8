package remote

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/crash"
	"github.com/recess/recess/internal/term/frame"
	"github.com/recess/recess/internal/testkit/must"
)

// notebook is a model that writes down its messages. A message that is a command is run.
type notebook struct {
	words []string
	size  tea.WindowSizeMsg
	// written is told each word, if it is not nil.
	written chan string
}

func (n *notebook) Init() tea.Cmd  { return nil }
func (n *notebook) View() tea.View { return tea.View{} }

func (n *notebook) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case string:
		n.words = append(n.words, msg)
		if n.written != nil {
			n.written <- msg
		}
	case tea.WindowSizeMsg:
		n.size = msg
	case tea.Cmd:
		return n, msg
	}
	return n, nil
}

// Frame is as wide as the notebook has words.
func (n *notebook) Frame() *frame.Frame { return &frame.Frame{Width: len(n.words)} }

type paintFunc func(after *frame.Frame)

func (paint paintFunc) Paint(_, after *frame.Frame) { paint(after) }
func (paintFunc) Pass([]byte)                       {}

var usualWindow = Window{Largest: Size{240, 70}}

func unguarded(work func()) { work() }

// guardedLife returns a context, and a guard that ends it with any panic as its cause.
func guardedLife(t *testing.T) (context.Context, Guard) {
	life, end := context.WithCancelCause(t.Context())
	t.Cleanup(func() { end(nil) })
	return life, func(work func()) {
		if caught := crash.Catch(work); caught != nil {
			end(caught)
		}
	}
}

// run returns the running program, and a function that waits for its end and returns any panic.
func run(t *testing.T, model Model, painter Painter) (*Program, func() error) {
	life, guard := guardedLife(t)
	program := NewProgram(life, guard, model, usualWindow, painter)
	ended := make(chan error, 1)
	go func() {
		_, err := program.Run()
		program.Flush()
		ended <- cmp.Or(err, context.Cause(life))
	}()
	return program, func() error { return receive(t, ended) }
}

var paintNothing = paintFunc(func(*frame.Frame) {})

func receive[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
	}
	return value
}

func TestEveryMessageArrivesOnceAndInItsSendersOrder(t *testing.T) {
	const senders, each = 8, 500
	model := &notebook{}
	painted := 0
	program, wait := run(t, model, paintFunc(func(after *frame.Frame) { painted = after.Width }))
	var sending sync.WaitGroup
	for sender := range senders {
		sending.Go(func() {
			for i := range each {
				program.Send(fmt.Sprint(sender, " ", i))
			}
		})
	}
	sending.Wait()
	program.Send(tea.QuitMsg{})
	if err := wait(); err != nil || painted != senders*each {
		t.Fatalf("the last frame had %d words, and the program ended with %v", painted, err)
	}
	counts := map[string]int{}
	for _, word := range model.words {
		sender, number, _ := strings.Cut(word, " ")
		if number != fmt.Sprint(counts[sender]) {
			t.Fatalf("sender %s's message %s came in place %d", sender, number, counts[sender])
		}
		counts[sender]++
	}
}

func TestASlowClientSkipsFramesAndHoldsUpNoMessage(t *testing.T) {
	model := &notebook{written: make(chan string, 1)}
	painting := make(chan int)
	mayFinish := make(chan struct{})
	program, wait := run(t, model, paintFunc(func(after *frame.Frame) {
		painting <- after.Width
		<-mayFinish
	}))
	receive(t, painting)
	for _, word := range []string{"a", "b", "c", "d"} {
		program.Send(word)
		receive(t, model.written)
	}
	close(mayFinish)
	// The frame for the last word may not have been drawn yet.
	next := receive(t, painting)
	if next < 3 {
		t.Errorf("the next frame had %d words", next)
	}
	program.Send(tea.QuitMsg{})
	go func() {
		for range painting {
		}
	}()
	if err := wait(); err != nil {
		t.Error(err)
	}
	close(painting)
}

func TestABatchsCommandsAllRun(t *testing.T) {
	model := &notebook{written: make(chan string, 2)}
	program, _ := run(t, model, paintNothing)
	program.Send(tea.Batch(func() tea.Msg { return "x" }, func() tea.Msg { return "x" }))
	if both := receive(t, model.written) + receive(t, model.written); both != "xx" {
		t.Errorf("got %q", both)
	}
}

// faulty is a notebook that panics in one of its methods.
type faulty struct {
	notebook
	in string
}

func (f *faulty) fail(in string) {
	if f.in == in {
		panic("oops")
	}
}

func (f *faulty) Init() tea.Cmd {
	f.fail("Init")
	return func() tea.Msg { f.fail("the first command"); return nil }
}

func (f *faulty) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	f.fail("Update")
	return f.notebook.Update(msg)
}

func (f *faulty) Frame() *frame.Frame {
	f.fail("Frame")
	return f.notebook.Frame()
}

func TestAPanicEndsOnlyItsOwnProgram(t *testing.T) {
	bystander := &notebook{written: make(chan string, 1)}
	other, _ := run(t, bystander, paintNothing)
	fine := func() tea.Msg { return "fine" }
	oops := func() tea.Msg { panic("oops") }
	for place, cmd := range map[string]tea.Cmd{
		"Init": fine, "the first command": fine, "Update": fine, "Frame": fine, "Paint": fine,
		"a command":  oops,
		"a batch":    tea.Batch(fine, oops),
		"a sequence": tea.Sequence(fine, oops),
		"both":       tea.Batch(fine, tea.Sequence(fine, tea.Batch(fine, oops))),
		"a tick":     tea.Tick(0, func(time.Time) tea.Msg { return oops() }),
	} {
		model := &faulty{in: place}
		program, wait := run(t, model, paintFunc(func(*frame.Frame) { model.fail("Paint") }))
		program.Send(cmd)
		// Bubble Tea's own error would not have the cause.
		if err := wait(); err == nil || !strings.Contains(err.Error(), "oops") {
			t.Errorf("after a panic in %s, the program ended with %v", place, err)
		}
		program.Send("too late") // this must not wait
		other.Send("still here")
		receive(t, bystander.written)
	}
}

func TestAPanicInReadingEndsTheProgramAndRestoresTheTerminal(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		life, guard := guardedLife(t)
		var sent strings.Builder
		client := &Terminal{In: strings.NewReader("ab\x1b[200~pasted"), Out: &sent, LongestPaste: func() int { panic("oops") }}
		program := NewProgram(life, guard, &notebook{}, usualWindow, client)
		release := client.Attach(program)
		must.Get(program.Run())
		release()
		if !strings.Contains(fmt.Sprint(context.Cause(life)), "oops") || !strings.Contains(sent.String(), restoreTerminal) {
			t.Errorf("the program ended with %v, and sent %q", context.Cause(life), sent.String())
		}
	})
}

func TestAMessageIsDrawnWithoutWaitingForATick(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		painted := make(chan int, 10)
		program, wait := run(t, &notebook{}, paintFunc(func(after *frame.Frame) { painted <- after.Width }))
		began := time.Now()
		program.Send("word")
		for words := 0; words == 0; {
			words = receive(t, painted)
		}
		if waited := time.Since(began); waited != 0 {
			t.Errorf("the frame took %v", waited)
		}
		program.Quit()
		must.Do(wait())
	})
}

func TestSuspendingAndInterruptingLeaveTheServerAlone(t *testing.T) {
	model := &notebook{}
	program, wait := run(t, model, paintNothing)
	program.Send(tea.SuspendMsg{})
	program.Send("still here")
	program.Send(tea.InterruptMsg{})
	if err := wait(); err != nil || len(model.words) != 1 {
		t.Errorf("the model has %q, and the program ended with %v", model.words, err)
	}
}

func TestASizeIsKeptWithinTheLimitsAndZeroChangesNothing(t *testing.T) {
	model := &notebook{}
	program, wait := run(t, model, paintNothing)
	program.Send(tea.WindowSizeMsg{Width: 1000})
	program.Send(tea.QuitMsg{})
	if err := wait(); err != nil || model.size != (tea.WindowSizeMsg{Width: 240, Height: 24}) {
		t.Errorf("the size is %v, and the program ended with %v", model.size, err)
	}
}
