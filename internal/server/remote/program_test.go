package remote

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/term/frame"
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

var usualWindow = Window{Largest: Size{240, 70}}

// run returns the running program, and a function that waits for its end.
func run(t *testing.T, model *notebook, paint paintFunc) (*Program, func() error) {
	program := NewProgram(t.Context(), model, usualWindow, paint)
	ended := make(chan error, 1)
	go func() { ended <- program.Run() }()
	return program, func() error { return receive(t, ended) }
}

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
	program, wait := run(t, model, func(after *frame.Frame) { painted = after.Width })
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
	program, wait := run(t, model, func(after *frame.Frame) {
		painting <- after.Width
		<-mayFinish
	})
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
	program, _ := run(t, model, func(*frame.Frame) {})
	program.Send(tea.Batch(func() tea.Msg { return "x" }, func() tea.Msg { return "x" }))
	if both := receive(t, model.written) + receive(t, model.written); both != "xx" {
		t.Errorf("got %q", both)
	}
}

func TestAPanicEndsOnlyItsOwnProgram(t *testing.T) {
	bystander := &notebook{written: make(chan string, 1)}
	other, _ := run(t, bystander, func(*frame.Frame) {})
	program, wait := run(t, &notebook{}, func(*frame.Frame) {})
	program.Send(tea.Cmd(func() tea.Msg { panic("oops") }))
	if err := wait(); !errors.Is(err, ErrPanic) || !strings.Contains(err.Error(), "oops") {
		t.Errorf("the program ended with %v", err)
	}
	for range 2 * inboxSize {
		program.Send("too late") // this must not wait
	}
	other.Send("still here")
	receive(t, bystander.written)
}

func TestASizeIsKeptWithinTheLimitsAndZeroChangesNothing(t *testing.T) {
	model := &notebook{}
	program, wait := run(t, model, func(*frame.Frame) {})
	program.Resize(Size{1000, 0})
	program.Send(tea.QuitMsg{})
	if err := wait(); err != nil || model.size != (tea.WindowSizeMsg{Width: 240, Height: 24}) {
		t.Errorf("the size is %v, and the program ended with %v", model.size, err)
	}
}
