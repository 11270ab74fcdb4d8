package ui

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"charm.land/bubbles/v2/table"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/text"
)

// castleBoard is Sandcastles.
type castleBoard struct {
	*app
	tools list
}

func castleOf(state game.State) castle.State { return state.(castle.State) }

func (b *castleBoard) step(s scene, _, dy int) { b.tools.step(dy, len(castleOf(s.state).Kit().Tools)) }

func (b *castleBoard) point(s scene, move game.Move) {
	named := func(tool castle.Tool) bool { return tool.Name == string(move) }
	b.tools.cursor = max(slices.IndexFunc(castleOf(s.state).Kit().Tools, named), 0)
}

func (b *castleBoard) read(s scene, typed string) (game.Move, error) {
	if typed == "" {
		typed = strconv.Itoa(b.tools.cursor + 1)
	}
	return castleOf(s.state).ReadTool(typed)
}

func (*castleBoard) keys(s scene) []key {
	return []key{{fmt.Sprint("↑↓ or 1-", len(castleOf(s.state).Kit().Tools)), "tool"}, {"enter", "build"}}
}

func (*castleBoard) progress(s scene) string {
	if s.state.Winners().Over() {
		return ""
	}
	return fmt.Sprint("round ", castleOf(s.state).Round())
}

func (*castleBoard) news(s scene) string {
	state := castleOf(s.state)
	switch {
	case len(s.turns) == 0:
		return fmt.Sprintf("Pick a tool. First to %d feet wins.", state.Kit().Goal)
	case len(s.turns)%2 == 1 || state.Winners().Over():
		return s.story()
	}
	return s.story() + " " + state.Standing(s.cast)
}

func (b *castleBoard) draw(s scene, at size) []string {
	kit := castleOf(s.state).Kit()
	castles := b.castles(s, kit)
	controls := clamp(len(kit.Tools)+1, 5, max(at.h/3+1, 5))
	var lines []string
	if b.window.compact() || at.h-controls < 6 {
		lines = b.bars(s, castles, kit.Goal, at.w)
	} else {
		lines = b.withPanel(size{at.w, at.h - controls - 1},
			func(at size) []string { return b.shore(s, castles, kit.Goal, at) },
			s.panelOr(func(at size) []string { return b.log(s, at) }))
	}
	if at.h-len(lines) > min(controls, len(kit.Tools)+1) {
		lines = append(lines, "")
	}
	rest := size{at.w, at.h - len(lines)}
	if s.notice.headline != "" {
		return append(lines, b.theme.banner(s.notice, rest)...)
	}
	return append(lines, b.toolTable(s, kit, rest)...)
}

func (b *castleBoard) castles(s scene, kit castle.Kit) []sandcastle {
	from, to := castleOf(s.before()).Heights(), castleOf(s.state).Heights()
	castles := make([]sandcastle, len(to))
	for seat := range castles {
		castles[seat] = sandcastle{name: s.cast.Subject(game.Seat(seat)), hue: b.theme.hue(seat), height: s.between(from[seat], to[seat])}
	}
	if tool := kit.Tools[b.tools.cursor]; s.choosing {
		castles[s.seat].reach = [2]int{to[s.seat] + tool.Min, to[s.seat] + tool.Max}
	}
	return castles
}

// lastGain is what a seat's latest roll added, with a space before it.
func lastGain(turns []game.Turn, seat int) string {
	if len(turns) <= seat {
		return ""
	}
	turn := turns[len(turns)-1-(len(turns)-1-seat)%2]
	return fmt.Sprint(" +", castleOf(turn.After).Heights()[seat]-castleOf(turn.Before).Heights()[seat])
}

func feet(height float64) string { return strconv.Itoa(int(math.Round(height))) + " ft" }

func (b *castleBoard) shore(s scene, castles []sandcastle, goal int, at size) []string {
	var labels string
	for seat, castle := range castles {
		labels += centre(b.theme.bold.paint(feet(castle.height))+b.theme.muted.paint(lastGain(s.turns, seat)), at.w/2)
	}
	return append(b.theme.shore(size{at.w, at.h - 1}, goal, castles), labels)
}

func (b *castleBoard) bars(s scene, castles []sandcastle, goal, w int) (lines []string) {
	names := min(max(width(castles[0].name), width(castles[1].name)), 10)
	for seat, castle := range castles {
		label := "  " + fit(castle.name, names) + b.theme.bold.paint(padLeft(feet(castle.height), 7)) + b.theme.muted.paint(pad(lastGain(s.turns, seat), 5))
		end := " " + strconv.Itoa(goal)
		lines = append(lines, label+b.theme.heightBar(castle, goal, w-width(label)-len(end))+b.theme.muted.paint(end))
	}
	return lines
}

func (b *castleBoard) toolTable(s scene, kit castle.Kit, at size) []string {
	t := b.theme
	names, most := 4, 0
	for _, tool := range kit.Tools {
		names, most = max(names, width(tool.Name)), max(most, tool.Max)
	}
	digits := len(strconv.Itoa(len(kit.Tools)))
	adds, chance := 2*len(strconv.Itoa(most))+6, 0
	if s.ratings != nil {
		chance = 9
	}
	// The fixed columns share one cell, as each cell costs a Lip Gloss render.
	names = min(names, at.w-2-digits-3-adds-chance, at.w/2)
	heading := spaces(digits+1) + pad("Tool", names+2) + pad("Adds", adds)
	ranges := at.w - 2 - width(heading) - 9 - chance
	if ranges >= 10 {
		heading += "Average  Range"
	}
	best := s.ratings.Best().Score
	rows := make([]table.Row, len(kit.Tools))
	for i, tool := range kit.Tools {
		cell := t.muted.paint(padLeft(strconv.Itoa(i+1), digits)) + " " + fit(tool.Name, names) + "  " +
			pad(fmt.Sprint(tool.Min, " to ", tool.Max), adds)
		if ranges >= 10 {
			cell += fmt.Sprintf("%6.1f   ", tool.Average()) + t.rangeBar(t.hue(i).bright, tool.Min, tool.Max, most, ranges)
		}
		rows[i] = table.Row{cell}
		if score, rated := s.ratings.Of(game.Move(tool.Name)); rated {
			rows[i] = append(rows[i], t.chance(text.Percent(score), score >= best-game.Tolerance, chance))
		}
	}
	columns := []table.Column{{Title: heading}}
	if chance > 0 {
		columns = append(columns, table.Column{Title: "  Chance", Width: chance})
	}
	return b.tools.draw(t, at, columns, rows, cursorIf(s.choosing, b.tools.cursor))
}

func cursorIf(choosing bool, cursor int) int {
	if choosing {
		return cursor
	}
	return -1
}

// rangeBar shows a range of feet on a scale from 1 to most.
func (t *theme) rangeBar(with ink, low, high, most, w int) string {
	from := (low - 1) * w / most
	return spaces(from) + with.repeat("━", max(high*w/most-from, 1))
}

// chance is a coach's figure, with a tick for the best.
func (t *theme) chance(figure string, best bool, w int) string {
	if best {
		return t.good.paint(padLeft(figure+"✓", w))
	}
	return padLeft(figure+" ", w)
}

func (b *castleBoard) log(s scene, at size) []string {
	t, column := b.theme, (at.w-5)/2
	heading := t.muted.paint("Round")
	for seat := range game.Seat(2) {
		heading += t.hue(int(seat)).bright.paint(padLeft(shorten(s.cast.Subject(seat), column-1), column))
	}
	return lastLines([]string{"", heading}, (len(s.turns)+1)/2, at.h, func(round int) string {
		line := t.faint.paint(padLeft(strconv.Itoa(round+1), 3)) + "  "
		for turn := 2 * round; turn < min(2*round+2, len(s.turns)); turn++ {
			line += padLeft(lastGain(s.turns[:turn+1], turn%2), column)
		}
		return line
	})
}
