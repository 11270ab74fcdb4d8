package ui

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/marbles"
)

// heapBoard is Subtract a Square.
type heapBoard struct {
	*app
	heap int // from 0
	side int // of the chosen square
}

func marblesOf(state game.State) marbles.State { return state.(marbles.State) }

func squareRoot(n int) int { return int(math.Sqrt(float64(n))) }

// chosen is the cursor, moved off an empty heap and down to a square that fits.
func (b *heapBoard) chosen(heaps []int) (heap, side int) {
	heap = b.heap
	for tries := 0; heaps[heap] == 0 && tries < len(heaps); tries++ {
		heap = cycle(heap, 1, len(heaps))
	}
	return heap, clamp(b.side, 1, squareRoot(heaps[heap]))
}

func (b *heapBoard) step(s scene, dx, dy int) {
	heaps := marblesOf(s.state).Heaps()
	b.heap, b.side = b.chosen(heaps)
	b.side += dx
	for next := b.heap + dy; dy != 0 && next >= 0 && next < len(heaps); next += dy {
		if heaps[next] > 0 {
			b.heap = next
			break
		}
	}
}

func (b *heapBoard) point(_ scene, move game.Move) {
	if take, err := marbles.ParseMove(move); err == nil {
		b.heap, b.side = take.Heap-1, squareRoot(take.Count)
	}
}

func (b *heapBoard) read(s scene, typed string) (game.Move, error) {
	state := marblesOf(s.state)
	heap, side := b.chosen(state.Heaps())
	if typed == "" {
		typed = strconv.Itoa(side * side)
	}
	take, err := state.ReadTake(heap+1, typed)
	return take.Move(), err
}

func (*heapBoard) keys(scene) []key {
	return []key{{"↑↓", "heap"}, {"←→", "amount"}, {"enter", "take"}}
}

func (*heapBoard) progress(scene) string { return "" }

func (*heapBoard) news(s scene) string {
	if len(s.turns) == 0 {
		return "Take a square number of marbles. The last one " + string(marblesOf(s.state).Ending()) + "."
	}
	return s.story()
}

func (b *heapBoard) draw(s scene, at size) []string {
	return b.withPanel(at,
		func(at size) []string { return b.table(s, at) },
		s.panelOr(func(at size) []string { return b.log(s, at) }))
}

func (b *heapBoard) table(s scene, at size) []string {
	heaps := marblesOf(s.state).Heaps()
	heap, _ := b.chosen(heaps)
	taking := 0
	if move, err := b.read(s, s.typed); err == nil && s.choosing {
		take, _ := marbles.ParseMove(move)
		taking = take.Count
	}
	rows := clamp((at.h-3)/len(heaps), 1, 3) // for each heap
	if at.h >= 14+4*len(heaps) {
		rows = 4
	}
	var lines []string
	for i := range heaps {
		bar := heapBar{index: i, marbles: heaps[i], chosen: s.choosing && i == heap}
		if bar.chosen {
			bar.taking = taking
		}
		lines = append(lines, b.heapLines(s, bar, size{at.w, rows})...)
	}
	if len(lines)+2 <= at.h {
		lines = append(lines, "")
	}
	lines = around(lines, heap, at.h-1)
	rest := size{at.w, at.h - len(lines)}
	switch {
	case s.notice.headline != "":
		return append(lines, b.theme.banner(s.notice, rest)...)
	case !s.choosing:
		return lines
	}
	lines = append(lines, b.squares(s, heap, heaps[heap], taking, at.w))
	if taking > 0 && !b.window.compact() {
		lines = append(append(lines, ""), b.theme.pile(heaps[heap], squareRoot(taking), b.theme.hue(heap), size{at.w, rest.h - 2})...)
	}
	return lines[:min(len(lines), at.h)]
}

type heapBar struct {
	index, marbles, taking int
	chosen                 bool
}

// heapLines draws a heap in one to four rows.
func (b *heapBoard) heapLines(s scene, bar heapBar, at size) []string {
	t := b.theme
	name := t.pointer(bar.chosen, fmt.Sprint("Heap ", bar.index+1))
	if at.h == 1 {
		return []string{name + t.bold.paint(padLeft(strconv.Itoa(bar.marbles), 4)) + " " + b.bar(s, bar, at.w-13)}
	}
	label := name + "   " + t.bold.paint(strconv.Itoa(bar.marbles))
	if bar.taking > 0 {
		label += t.muted.paint(" − ") + t.accent.paint(strconv.Itoa(bar.taking)) + t.muted.paint(" = ") + strconv.Itoa(bar.marbles-bar.taking)
	}
	if s.ratings != nil && bar.marbles > 0 {
		label = spread(label, b.winningTakes(s, bar.index, at.w-width(label)-2), at.w)
	}
	drawn := "  " + b.bar(s, bar, at.w-2)
	return [][]string{2: {label, drawn}, 3: {"", label, drawn}, 4: {"", label, drawn, drawn}}[at.h]
}

// bar shows, on one scale for all heaps: what stays, what is being taken, and what has gone.
func (b *heapBoard) bar(s scene, bar heapBar, w int) string {
	start := s.state
	if len(s.turns) > 0 {
		start = s.turns[0].Before
	}
	dealt := marblesOf(start).Heaps()
	scale := min(float64(w)/float64(slices.Max(dealt)), 4)
	cells := func(marbles float64) int { return min(int(math.Ceil(marbles*scale)), w) }

	present := cells(s.between(marblesOf(s.before()).Heaps()[bar.index], bar.marbles))
	staying := cells(float64(bar.marbles - bar.taking))
	if bar.taking > 0 && staying == present && staying > 1 {
		staying-- // a small take must still show
	}
	colour := b.theme.hue(bar.index)
	return colour.bright.repeat("█", staying) + colour.shade.repeat("▒", present-staying) +
		b.theme.faint.repeat("·", cells(float64(dealt[bar.index]))-present)
}

func (b *heapBoard) winningTakes(s scene, heap, w int) string {
	var counts []string
	for _, rating := range s.ratings {
		if take, _ := marbles.ParseMove(rating.Move); take.Heap == heap+1 && rating.Score > 0 {
			counts = append(counts, strconv.Itoa(take.Count))
		}
	}
	if counts == nil {
		return b.theme.muted.paint(shorten("✗ none wins", w))
	}
	return b.theme.good.paint(shorten("✓ "+strings.Join(counts, " "), w))
}

// squares is the row of amounts, which scrolls to keep the chosen one in sight.
func (b *heapBoard) squares(s scene, heap, marblesLeft, taking, w int) string {
	t := b.theme
	var items []string
	for side := 1; side*side <= marblesLeft; side++ {
		item, with := strconv.Itoa(side*side), t.plain
		if score, rated := s.ratings.Of(marbles.Take{Heap: heap + 1, Count: side * side}.Move()); rated && score > 0 {
			item, with = item+"✓", t.good
		} else if rated {
			item, with = item+"✗", t.bad
		}
		if side*side == taking {
			items = append(items, t.chosen.paint("["+item+"]"))
		} else {
			items = append(items, " "+with.paint(item)+" ")
		}
	}
	const lead = "  Take "
	focus, from, to := max(squareRoot(taking)-1, 0), 0, len(items)
	for to-from > 1 && width(strings.Join(items[from:to], "")) > w-len(lead)-2 {
		if focus-from > to-1-focus {
			from++
		} else {
			to--
		}
	}
	more := func(hidden bool, mark string) string {
		if hidden {
			return t.muted.paint(mark)
		}
		return " "
	}
	return t.muted.paint(lead) + more(from > 0, "‹") + strings.Join(items[from:to], "") + more(to < len(items), "›")
}

func (b *heapBoard) log(s scene, at size) []string {
	t := b.theme
	heading := []string{"", t.muted.paint("The last marble " + string(marblesOf(s.state).Ending()) + "."), ""}
	return lastLines(heading, len(s.turns), at.h, func(i int) string {
		took := marblesOf(s.turns[i].After).Took()
		number := padLeft(strconv.Itoa(i+1), 2) + " "
		move := fmt.Sprintf("%3d %s %d", took.Count, t.muted.paint("from"), took.Heap)
		name := fit(s.cast.Subject(s.turns[i].Picks[0].Seat), at.w-len(number)-11)
		return t.faint.paint(number) + name + " " + move
	})
}
