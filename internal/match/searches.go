package match

import (
	"context"
	"runtime"

	"github.com/recess/recess/internal/catalog/review"
)

// queue lets so many do something at once, in the order that they asked. A nil queue lets everybody.
type queue chan struct{}

func newQueue(atOnce int) queue {
	if atOnce == 0 {
		return nil
	}
	return make(queue, atOnce)
}

// enter waits for a place. Unless it fails, the caller must leave afterwards.
func (q queue) enter(ctx context.Context) error {
	if q == nil {
		return nil
	}
	select {
	case q <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (q queue) leave() {
	if q != nil {
		<-q
	}
}

// Search does slow work when its turn comes, so that searches never take every core.
func (r *Registry) Search(ctx context.Context, work func()) error {
	if err := r.searches.enter(ctx); err != nil {
		return err
	}
	defer r.searches.leave()
	// Go has no priorities. Going to the back of its queue while holding a place
	// slows the computers, rather than people's keys, when the cores are busy.
	runtime.Gosched()
	work()
	return nil
}

// estimateAhead plays the trial games for a review, whose turns remember the results. That is the longest
// search that a player can ask for, so it is done a turn at a time, with keys and computers' moves between the turns.
func (r *Registry) estimateAhead(ctx context.Context, past review.Game) error {
	if r.reviews == nil {
		return nil
	}
	patient, cancel := context.WithTimeoutCause(ctx, coachPatience, errCoachBusy)
	defer cancel()
	if err := r.reviews.enter(patient); err != nil {
		return err
	}
	defer r.reviews.leave()
	for _, turn := range past.Turns {
		if err := r.Search(ctx, func() { turn.Rate(past.Seat) }); err != nil {
			return err
		}
	}
	return nil
}
