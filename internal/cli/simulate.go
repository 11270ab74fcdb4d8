package cli

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

func checkGames(games, most int) error {
	if games < 1 || games > most {
		return fmt.Errorf("--games must be from 1 to %d, not %d", most, games)
	}
	return nil
}

// simulate plays so many numbered games or tours on all cores, and tallies them one at a
// time. Each has its own seed, so the result does not depend on how many cores there are.
func simulate[Result any](count int, noun string, play func(int) (Result, error), tally func(int, Result)) error {
	var (
		group errgroup.Group
		mu    sync.Mutex
		bar   = progressBar{of: count, noun: noun, shown: time.Now(), inPlace: isTerminal(os.Stderr)}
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

// progressBar says how far a long run has got, on standard error: in place on a terminal, and otherwise in a few lines.
type progressBar struct {
	done, of int
	noun     string
	inPlace  bool
	shown    time.Time
	// width is that of the line that is waiting to be overwritten.
	width int
}

func (p *progressBar) advance() {
	const length = 30
	p.done++
	pause := 5 * time.Second
	if p.inPlace {
		pause = 200 * time.Millisecond
	}
	if time.Since(p.shown) < pause {
		return
	}
	p.shown = time.Now()
	filled := length * p.done / p.of
	line := fmt.Sprintf("[%s%s] Played %d of %d %s", strings.Repeat("#", filled), strings.Repeat("-", length-filled), p.done, p.of, p.noun)
	if p.inPlace {
		fmt.Fprint(os.Stderr, "\r"+line)
		p.width = len(line)
	} else {
		fmt.Fprintln(os.Stderr, line)
	}
}

func (p *progressBar) erase() {
	if p.width > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.width, "")
	}
}
