// Package disktest is a store whose disk goes wrong when a test says so.
package disktest

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
)

// Fault is what is wrong with the disk's writes. Reads always work.
type Fault int

const (
	// None is a sound disk.
	None Fault = iota
	// Full fails each write at once.
	Full
	// Locked fails each write after a wait.
	Locked
	// Slow takes each write after a long wait.
	Slow
	// SlowToAnswer takes each write at once, but says so only after a long wait.
	SlowToAnswer
	// Stuck holds each write until the fault is changed.
	Stuck
)

// Faults lists every fault.
var Faults = []Fault{Full, Locked, Slow, SlowToAnswer, Stuck}

const (
	lockWait = 750 * time.Millisecond
	slowWait = 3 * time.Second
)

// The errors of the faults that fail.
var (
	ErrFull   = errors.New("the test's disk is full")
	ErrLocked = errors.New("the test's database is locked")
)

// Disk wraps a store.
type Disk struct {
	session.Store

	mu      sync.Mutex
	fault   Fault
	changed chan struct{}
}

// Wrap returns the store on a sound disk.
func Wrap(store session.Store) *Disk { return &Disk{Store: store, changed: make(chan struct{})} }

// Set changes the fault, for all writes from now on.
func (d *Disk) Set(fault Fault) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fault = fault
	close(d.changed)
	d.changed = make(chan struct{})
}

// SaveGame meets the fault.
func (d *Disk) SaveGame(ctx context.Context, change model.Change) (id model.GameID, err error) {
	err = d.write(ctx, func() error {
		id, err = d.Store.SaveGame(ctx, change)
		return err
	})
	return id, err
}

// SavePlayer meets the fault.
func (d *Disk) SavePlayer(
	ctx context.Context, player model.Identity, merged []model.Identity, edit func(model.Profile) model.Profile,
) (profile model.Profile, err error) {
	err = d.write(ctx, func() error {
		profile, err = d.Store.SavePlayer(ctx, player, merged, edit)
		return err
	})
	return profile, err
}

// EditClass meets the fault.
func (d *Disk) EditClass(ctx context.Context, id model.ClassID, edit func(*model.Class) error) (class model.Class, err error) {
	err = d.write(ctx, func() error {
		class, err = d.Store.EditClass(ctx, id, edit)
		return err
	})
	return class, err
}

// SetBrowser meets the fault.
func (d *Disk) SetBrowser(ctx context.Context, token model.BrowserToken, in model.BrowserSignIn) error {
	return d.write(ctx, func() error { return d.Store.SetBrowser(ctx, token, in) })
}

// GradeWin meets the fault.
func (d *Disk) GradeWin(ctx context.Context, id model.GameID, seat game.Seat, stars model.Stars) error {
	return d.write(ctx, func() error { return d.Store.GradeWin(ctx, id, seat, stars) })
}

func (d *Disk) write(ctx context.Context, write func() error) error {
	d.mu.Lock()
	fault := d.fault
	changed := d.changed
	d.mu.Unlock()

	switch fault {
	case Full:
		return ErrFull
	case Locked:
		pause(ctx, lockWait)
		return ErrLocked
	case Slow:
		pause(ctx, slowWait)
	case SlowToAnswer:
		defer pause(ctx, slowWait)
	case Stuck:
		select {
		case <-changed:
			return d.write(ctx, write)
		case <-ctx.Done():
			return ctx.Err()
		}
	case None:
	}
	return write()
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}
