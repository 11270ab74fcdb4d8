package cli

import (
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

func checkGames(games, most int) error {
	if games < 1 || games > most {
		return fmt.Errorf("--games must be from 1 to %d, not %d", most, games)
	}
	return nil
}

// simulate does so many numbered pieces of work on all cores, and tallies them one at a
// time. A game has its own seed, so the result does not depend on how many cores there are.
func simulate[Result any](count int, words progressWords, play func(int) (Result, error), tally func(int, Result)) error {
	var (
		group errgroup.Group
		mu    sync.Mutex
		bar   = newProgressBar(words, count)
	)
	defer bar.erase()
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		group.Go(func() error {
			result, err := play(i)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			tally(i, result)
			bar.advance()
			return nil
		})
	}
	return group.Wait()
}
