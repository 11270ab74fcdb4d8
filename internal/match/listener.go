package match

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/recess/recess/internal/crash"
)

// Listener hands events to one function, one at a time and in order. Publishing
// never waits for it. If it falls behind, it gets only the latest event on each
// topic, such as one game's position, so it always ends up with the latest state.
type Listener struct {
	from   *listeners
	log    *slog.Logger
	wants  func(Event) bool
	handle func(Event)

	mu sync.Mutex
	// handling is the batch being handled, if any, and next the one that is gathering.
	handling, next *batch
}

type batch struct {
	events []Event
	places map[topic]int
	done   chan struct{}
}

// Listen calls handle for each of a registry's events of one type. Use [Event] for all of them.
func Listen[E Event](r *Registry, handle func(E)) *Listener {
	isWanted := func(event Event) bool {
		_, ok := event.(E)
		return ok
	}
	return r.listen(isWanted, func(event Event) { handle(event.(E)) })
}

// ListenToClasses calls handle for every event of a game in a class. Other games cost it nothing.
func ListenToClasses(r *Registry, handle func(Event)) *Listener {
	return r.listen(func(event Event) bool { return event.About().Class != 0 }, handle)
}

func (r *Registry) listen(wants func(Event) bool, handle func(Event)) *Listener {
	l := &Listener{from: &r.listeners, log: r.log, wants: wants, handle: handle}
	l.from.edit(func(all []*Listener) []*Listener { return append(all, l) })
	return l
}

// Stop ends the listening. Events that were already published are still handled.
func (l *Listener) Stop() {
	l.from.edit(func(all []*Listener) []*Listener {
		return slices.DeleteFunc(all, func(other *Listener) bool { return other == l })
	})
}

// CatchUp waits until every event published so far has been handled.
func (l *Listener) CatchUp(ctx context.Context) error {
	l.mu.Lock()
	last := cmp.Or(l.next, l.handling)
	l.mu.Unlock()
	if last == nil {
		return nil
	}
	select {
	case <-last.done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *Listener) add(event Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.next == nil {
		l.next = &batch{places: map[topic]int{}, done: make(chan struct{})}
		if l.handling == nil {
			go l.run()
		}
	}
	if place, ok := l.next.places[event.topic()]; ok {
		l.next.events[place] = event
		return
	}
	l.next.places[event.topic()] = len(l.next.events)
	l.next.events = append(l.next.events, event)
}

// run ends when there is nothing left to handle, so an idle listener has no goroutine.
func (l *Listener) run() {
	for current := l.takeNext(); current != nil; current = l.takeNext() {
		for _, event := range current.events {
			crash.Guard(l.log, func() { l.handle(event) })
		}
		close(current.done)
	}
}

func (l *Listener) takeNext() *batch {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.handling = l.next
	l.next = nil
	return l.handling
}

// listeners is a list that is replaced rather than edited, so publishing takes no shared lock.
type listeners struct {
	editing sync.Mutex
	all     atomic.Pointer[[]*Listener]
}

func (ls *listeners) current() []*Listener {
	if all := ls.all.Load(); all != nil {
		return *all
	}
	return nil
}

func (ls *listeners) edit(change func([]*Listener) []*Listener) {
	ls.editing.Lock()
	defer ls.editing.Unlock()
	ls.all.Store(new(change(slices.Clone(ls.current()))))
}

func (ls *listeners) publish(event Event) {
	for _, l := range ls.current() {
		if l.wants(event) {
			l.add(event)
		}
	}
}
