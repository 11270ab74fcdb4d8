package ui

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
)

// board draws one game and holds its cursor. It never decides what is legal.
// Live play, review and puzzles all draw through it.
type board interface {
	draw(scene, size) []string
	// step moves the cursor, and point puts it on a move.
	step(s scene, dx, dy int)
	point(scene, game.Move)
	// read returns the move that was typed or, for nothing, the cursor's.
	read(s scene, typed string) (game.Move, error)
	keys(scene) []key
	// progress is the header's "round 4", and news the message about the last turn.
	progress(scene) string
	news(scene) string
}

var boards = map[game.Name]func(*app) board{
	marbles.Name: func(a *app) board { return &heapBoard{app: a} },
	castle.Name:  func(a *app) board { return &castleBoard{app: a} },
	beach.Name:   func(a *app) board { return &beachBoard{app: a} },
}

// scene is everything that a board shows.
type scene struct {
	state game.State
	// turns led to the state.
	turns []game.Turn
	cast  game.Cast
	// seat is whose side the board is seen from, and choosing shows their cursor.
	seat     game.Seat
	choosing bool
	typed    string
	ratings  game.Ratings
	// unplayed is the part of the last turn's animation still to come, from 1 to 0.
	unplayed float64
	// notice, if any, stands where the controls would.
	notice notice
	// panel, if any, replaces the board's own side panel.
	panel func(size) []string
}

// before is the position that the animation starts from.
func (s scene) before() game.State {
	if len(s.turns) == 0 {
		return s.state
	}
	return s.turns[len(s.turns)-1].Before
}

// between is a number on its way from one value to the next, easing out.
func (s scene) between(from, to int) float64 {
	return float64(to) + float64(from-to)*s.unplayed*s.unplayed
}

func (s scene) panelOr(own func(size) []string) func(size) []string {
	if s.panel != nil {
		return s.panel
	}
	return own
}

func (s scene) story() string { return strings.Join(s.state.Story(s.cast), " ") }

// notice is a headline and a sentence, such as who won and why.
type notice struct {
	headline, detail string
	tone             tone
}

// banner frames a notice, or as much of it as there is room for.
func (t *theme) banner(n notice, at size) []string {
	headline := n.headline
	if n.tone == cheer {
		headline = "★  " + headline + "  ★"
	}
	lines := t.bold.over(t.tones[n.tone]).paintAll(wrap(headline, at.w-8))
	lines = ifFits(lines, at.h, wrap(n.detail, at.w-8)...)
	if len(lines)+2 > at.h {
		return middle(lines, at)
	}
	box := lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Padding(0, 3).Align(lipgloss.Center).
		BorderForeground(t.color(hues[0].shade))
	return middle(strings.Split(box.Render(strings.Join(lines, "\n")), "\n"), at)
}

// lastLines keeps the end of a log, under its heading.
func lastLines(heading []string, count, h int, line func(int) string) []string {
	for i := max(count-(h-len(heading)), 0); i < count; i++ {
		heading = append(heading, line(i))
	}
	return heading
}
