package review

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
)

// ErrNoMap is the answer for a game that is not solved.
var ErrNoMap = errors.New("this game has no map; only the two solved games do")

// HasMap reports whether a game is solved, and so can be charted.
func HasMap(state game.State) bool { return state.Basis() != game.Estimate }

// Region is one kind of position on a map.
type Region struct {
	Name   string
	Symbol rune
}

// Map is every position of a game laid out on a grid, with the origin at the
// bottom left. Its first region is the background.
type Map struct {
	Size       image.Point
	Across, Up string
	Regions    []Region
	// Path is where the game has been.
	Path []image.Point
	// Smooth means that neighbours are alike, so the map may be drawn smaller.
	Smooth bool
	// At returns the region of a point, and Describe words it. Step is a place
	// on the path, which supplies whatever the two axes leave open.
	At       func(p image.Point, step int) int
	Describe func(p image.Point, step int) string
}

// Map charts the game. It may have to solve a kit, so keep it off the screen's goroutine.
func (g Game) Map() (Map, error) {
	switch now := g.Now.(type) {
	case marbles.State:
		return heapMap(positions[marbles.State](g.Timeline)), nil
	case castle.State:
		return toolMap(now.Kit(), positions[castle.State](g.Timeline), g.Cast, g.Seat)
	}
	return Map{}, ErrNoMap
}

func positions[S game.State](line game.Timeline) (states []S) {
	for _, turn := range line.Turns {
		states = append(states, turn.Before.(S))
	}
	return append(states, line.Now.(S))
}

func heapMap(states []marbles.State) Map {
	// The largest heap goes across, where a terminal has most room.
	start := append(states[0].Heaps(), 0)
	across := largest(start, -1)
	up := largest(start, across)
	heapsAt := func(p image.Point, step int) []int {
		heaps := append(states[step].Heaps(), 0)
		heaps[across], heaps[up] = p.X, p.Y
		return heaps
	}
	const leastSize = 101
	m := Map{
		Size:   image.Pt(max(start[across]+1, leastSize), max(start[up]+1, leastSize)),
		Across: fmt.Sprint("heap ", across+1), Up: fmt.Sprint("heap ", up+1),
		Regions: []Region{{"won for whoever moves", '.'}, {"lost: leave these to your opponent", '#'}},
	}
	m.At = func(p image.Point, step int) int {
		if states[0].WinsFrom(heapsAt(p, step)...) {
			return 0
		}
		return 1
	}
	m.Describe = func(p image.Point, step int) string {
		if slices.Max(heapsAt(p, step)) == 0 {
			return "Every heap is empty: the game ends here."
		}
		others := ""
		if len(start) > 3 {
			others = ", the rest as they were"
		}
		verdict := [...]string{"can win", "loses to best play"}[m.At(p, step)]
		return fmt.Sprintf("With %d in %s and %d in %s%s, whoever moves %s.", p.X, m.Across, p.Y, m.Up, others, verdict)
	}
	for _, state := range states {
		heaps := append(state.Heaps(), 0)
		m.Path = append(m.Path, image.Pt(heaps[across], heaps[up]))
	}
	return m
}

func largest(heaps []int, except int) int {
	best := -1
	for i, heap := range heaps {
		if i != except && (best < 0 || heap > heaps[best]) {
			best = i
		}
	}
	return best
}

func toolMap(kit castle.Kit, states []castle.State, cast game.Cast, seat game.Seat) (Map, error) {
	solution, err := castle.Solve(kit)
	if err != nil {
		return Map{}, err
	}
	chart := solution.Chart(seat)
	m := Map{
		Size: image.Pt(kit.Goal, kit.Goal), Smooth: true, Regions: []Region{{"no one best tool", '.'}},
		Across: cast.Owner(seat) + " feet", Up: cast.Owner(1-seat) + " feet",
	}
	for i, tool := range kit.Tools {
		m.Regions = append(m.Regions, Region{tool.Name, rune("123456789abcdefghijklmnopqrstu"[i])})
	}
	m.At = func(p image.Point, _ int) int {
		heights := [2]int{p.X, p.Y}
		if pick := chart[heights[seat]][heights[1-seat]]; pick.Alone {
			return int(pick.Tool) + 1
		}
		return 0
	}
	m.Describe = func(p image.Point, _ int) string {
		best := "no one tool is best"
		if region := m.At(p, 0); region > 0 {
			best = "the " + m.Regions[region].Name + " is best"
		}
		return fmt.Sprintf("At %d feet to %s %d, %s.", p.X, cast.Owner(1-seat), p.Y, best)
	}
	m.Path = []image.Point{{}}
	for _, state := range states[1:] {
		if heights := state.Heights(); len(state.Moves(seat)) > 0 {
			m.Path = append(m.Path, image.Pt(heights[seat], min(heights[1-seat], kit.Goal-1)))
		}
	}
	return m, nil
}

// Lens shows a map on a grid of a given size: shrunk or stretched to fit if it
// is smooth, and otherwise the part around a focus.
type Lens struct {
	// Size is the part of the grid that is used.
	Size         image.Point
	origin, span image.Point
}

// Lens returns the view of the map that fits a grid.
func (m Map) Lens(grid, focus image.Point) Lens {
	if m.Smooth {
		return Lens{Size: grid, span: m.Size}
	}
	// The view moves in jumps, so that the picture holds still under the cursor.
	start := func(focus, shown, whole int) int {
		jump := max(shown/2, 1)
		return min(max(focus+2-shown+jump-1, 0)/jump*jump, whole-shown, focus)
	}
	size := image.Pt(min(grid.X, m.Size.X), min(grid.Y, m.Size.Y))
	return Lens{Size: size, span: size, origin: image.Pt(start(focus.X, size.X, m.Size.X), start(focus.Y, size.Y, m.Size.Y))}
}

// Point is the position that a cell of the grid shows.
func (l Lens) Point(cell image.Point) image.Point {
	return l.origin.Add(image.Pt(cell.X*l.span.X/l.Size.X, cell.Y*l.span.Y/l.Size.Y))
}

// Cell is where a position is shown. It can be off the grid.
func (l Lens) Cell(p image.Point) image.Point {
	p = p.Sub(l.origin)
	return image.Pt(p.X*l.Size.X/l.span.X, p.Y*l.Size.Y/l.span.Y)
}
