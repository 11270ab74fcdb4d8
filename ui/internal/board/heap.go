package board

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// heapBoard is Subtract a Square.
type heapBoard struct {
	heap int // counted from 0
	side int // of the chosen square
}

func marblesOf(state game.State) marbles.State { return state.(marbles.State) }

func squareRoot(n int) int { return int(math.Sqrt(float64(n))) }

// cursor returns the chosen heap and square, moved off an empty heap and down to a square that fits.
func (b *heapBoard) cursor(heaps []int) (heap, side int) {
	heap = b.heap
	for tries := 0; heaps[heap] == 0 && tries < len(heaps); tries++ {
		heap = draw.Cycle(heap, 1, len(heaps))
	}
	return heap, draw.Clamp(b.side, 1, squareRoot(heaps[heap]))
}

func (b *heapBoard) Step(s Scene, dx, dy int) {
	heaps := marblesOf(s.State).Heaps()
	b.heap, b.side = b.cursor(heaps)
	b.side += dx
	for next := b.heap + dy; dy != 0 && next >= 0 && next < len(heaps); next += dy {
		if heaps[next] > 0 {
			b.heap = next
			break
		}
	}
}

func (b *heapBoard) Point(_ Scene, move game.Move) {
	if take, err := marbles.ParseMove(move); err == nil {
		b.heap = take.Heap - 1
		b.side = squareRoot(take.Count)
	}
}

func (b *heapBoard) Read(s Scene, typed string) (game.Move, error) {
	state := marblesOf(s.State)
	heap, side := b.cursor(state.Heaps())
	if typed == "" {
		typed = strconv.Itoa(side * side)
	}
	take, err := state.ReadTake(heap+1, typed)
	return take.Move(), err
}

func (*heapBoard) TypesAmounts() bool { return true }

func (*heapBoard) Keys(Scene) []key.Binding {
	return []key.Binding{keys.As(keys.UpDown, "heap"), keys.As(keys.LeftRight, "amount"), keys.As(keys.Enter, "take")}
}

func (*heapBoard) Progress(Scene) string { return "" }

func (*heapBoard) News(s Scene) string {
	if len(s.Turns) == 0 {
		return "Take a square number of marbles. The last one " + string(marblesOf(s.State).Ending()) + "."
	}
	return s.story()
}

func (*heapBoard) Preview(t *draw.Theme, at draw.Size) []string {
	const heap, side = 50, 4
	hue := t.Hue(1)
	w := at.W - 4
	taken := w * side * side / heap
	bar := hue.Bright.Repeat("█", w-taken) + hue.Shade.Repeat("▒", taken) + t.Bold.Paint(fmt.Sprint(" ", heap))
	return append([]string{"", bar, ""}, pile(t, heap, side, hue, at.Shorter(3))...)
}

func (b *heapBoard) Draw(s Scene, at draw.Size) []string {
	return s.withPanel(at,
		func(at draw.Size) []string { return b.drawHeaps(s, at) },
		func(at draw.Size) []string { return takesLog(s, at) })
}

// taking is the number of marbles in the move being chosen, or 0.
func (b *heapBoard) taking(s Scene) int {
	move, err := b.Read(s, s.Typed)
	if err != nil || !s.Choosing {
		return 0
	}
	take, _ := marbles.ParseMove(move)
	return take.Count
}

func (b *heapBoard) drawHeaps(s Scene, at draw.Size) []string {
	heaps := marblesOf(s.State).Heaps()
	chosen, _ := b.cursor(heaps)
	taking := b.taking(s)
	rowsEach := draw.Clamp((at.H-3)/len(heaps), 1, 3)
	if at.H >= 14+4*len(heaps) {
		rowsEach = 4
	}
	var lines []string
	for i := range heaps {
		bar := heapBar{index: i, marbles: heaps[i], chosen: s.Choosing && i == chosen}
		if bar.chosen {
			bar.taking = taking
		}
		lines = append(lines, bar.lines(s, at.WithHeight(rowsEach))...)
	}
	if len(lines)+2 <= at.H {
		lines = append(lines, "")
	}
	lines = draw.Around(lines, chosen, at.H-1)
	rest := at.Shorter(len(lines))
	switch {
	case s.Notice.Headline != "":
		return append(lines, s.Theme.Banner(s.Notice, rest)...)
	case !s.Choosing:
		return lines
	}
	lines = append(lines, amountsRow(s, chosen, taking, at.W))
	if taking > 0 && !s.Window.Compact() {
		lines = append(lines, "")
		lines = append(lines, pile(s.Theme, heaps[chosen], squareRoot(taking), s.Theme.Hue(chosen), rest.Shorter(2))...)
	}
	return lines[:min(len(lines), at.H)]
}

// heapBar is one heap as it is drawn.
type heapBar struct {
	index, marbles, taking int
	chosen                 bool
}

// lines draws the heap in one to four rows.
func (h heapBar) lines(s Scene, at draw.Size) []string {
	t := s.Theme
	name := t.Pointer(h.chosen, fmt.Sprint("Heap ", h.index+1))
	if at.H == 1 {
		return []string{name + t.Bold.Paint(draw.PadLeft(strconv.Itoa(h.marbles), 4)) + " " + h.bar(s, at.W-13)}
	}
	label := name + "   " + t.Bold.Paint(strconv.Itoa(h.marbles))
	if h.taking > 0 {
		label += t.Muted.Paint(" − ") + t.Accent.Paint(strconv.Itoa(h.taking))
		label += t.Muted.Paint(" = ") + strconv.Itoa(h.marbles-h.taking)
	}
	if s.Ratings != nil && h.marbles > 0 {
		label = draw.Spread(label, h.winningTakes(s, at.W-draw.Width(label)-2), at.W)
	}
	bar := "  " + h.bar(s, at.W-2)
	switch at.H {
	case 2:
		return []string{label, bar}
	case 3:
		return []string{"", label, bar}
	}
	return []string{"", label, bar, bar}
}

// bar shows, on one scale for all heaps, what stays, what is being taken and what has gone.
func (h heapBar) bar(s Scene, w int) string {
	start := s.State
	if len(s.Turns) > 0 {
		start = s.Turns[0].Before
	}
	dealt := marblesOf(start).Heaps()
	scale := min(float64(w)/float64(slices.Max(dealt)), 4)
	cells := func(marbles float64) int { return min(int(math.Ceil(marbles*scale)), w) }

	present := cells(s.animated(marblesOf(s.before()).Heaps()[h.index], h.marbles))
	staying := cells(float64(h.marbles - h.taking))
	if h.taking > 0 && staying == present && staying > 1 {
		staying-- // a small take must still show
	}
	gone := cells(float64(dealt[h.index])) - present
	hue := s.Theme.Hue(h.index)
	return hue.Bright.Repeat("█", staying) + hue.Shade.Repeat("▒", present-staying) + s.Theme.Faint.Repeat("·", gone)
}

func (h heapBar) winningTakes(s Scene, w int) string {
	var counts []string
	for _, rating := range s.Ratings {
		take, _ := marbles.ParseMove(rating.Move)
		if take.Heap == h.index+1 && rating.Score > 0 {
			counts = append(counts, strconv.Itoa(take.Count))
		}
	}
	if counts == nil {
		return s.Theme.Muted.Paint(draw.Shorten("✗ none wins", w))
	}
	return s.Theme.Good.Paint(draw.Shorten("✓ "+strings.Join(counts, " "), w))
}

// amountsRow lists the squares that a heap offers, and scrolls to keep the chosen one in sight.
func amountsRow(s Scene, heap, taking, w int) string {
	const lead = "  Take "
	var amounts []string
	for side := range squareRoot(marblesOf(s.State).Heaps()[heap]) {
		take := marbles.Take{Heap: heap + 1, Count: (side + 1) * (side + 1)}
		amounts = append(amounts, amount(s, take, take.Count == taking))
	}
	focus := max(squareRoot(taking)-1, 0)
	from := 0
	to := len(amounts)
	for to-from > 1 && draw.Width(strings.Join(amounts[from:to], "")) > w-len(lead)-2 {
		if focus-from > to-1-focus {
			from++
		} else {
			to--
		}
	}
	before := " "
	after := " "
	if from > 0 {
		before = s.Theme.Muted.Paint("‹")
	}
	if to < len(amounts) {
		after = s.Theme.Muted.Paint("›")
	}
	return s.Theme.Muted.Paint(lead) + before + strings.Join(amounts[from:to], "") + after
}

func amount(s Scene, take marbles.Take, chosen bool) string {
	label := strconv.Itoa(take.Count)
	ink := s.Theme.Plain
	score, rated := s.Ratings.Of(take.Move())
	switch {
	case rated && score > 0:
		label += "✓"
		ink = s.Theme.Good
	case rated:
		label += "✗"
		ink = s.Theme.Bad
	}
	if chosen {
		return s.Theme.Chosen.Paint("[" + label + "]")
	}
	return " " + ink.Paint(label) + " "
}

func takesLog(s Scene, at draw.Size) []string {
	t := s.Theme
	heading := []string{"", t.Muted.Paint("The last marble " + string(marblesOf(s.State).Ending()) + "."), ""}
	return draw.Log(heading, len(s.Turns), at.H, func(i int) string {
		took := marblesOf(s.Turns[i].After).Took()
		number := draw.PadLeft(strconv.Itoa(i+1), 2) + " "
		name := draw.Fit(s.Cast.Subject(s.Turns[i].Picks[0].Seat), at.W-len(number)-11)
		move := fmt.Sprintf("%3d %s %d", took.Count, t.Muted.Paint("from"), took.Heap)
		return t.Faint.Paint(number) + name + " " + move
	})
}
