package board

import (
	"fmt"
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/table"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// castleBoard is Sandcastles.
type castleBoard struct {
	cursor int
}

func castleOf(state game.State) castle.State { return state.(castle.State) }

func toolsOf(s Scene) []castle.Tool { return castleOf(s.State).Kit().Tools }

func (b *castleBoard) Step(s Scene, _, dy int) {
	b.cursor = draw.Clamp(b.cursor+dy, 0, len(toolsOf(s))-1)
}

func (b *castleBoard) Point(s Scene, move game.Move) {
	named := func(tool castle.Tool) bool { return tool.Name == string(move) }
	b.cursor = max(slices.IndexFunc(toolsOf(s), named), 0)
}

func (b *castleBoard) Read(s Scene, typed string) (game.Move, error) {
	if typed == "" {
		typed = strconv.Itoa(b.cursor + 1)
	}
	return castleOf(s.State).ReadTool(typed)
}

func (*castleBoard) TypesAmounts() bool { return false }

func (*castleBoard) Keys(s Scene) []key.Binding {
	choose := keys.Group(fmt.Sprint("↑↓ or 1-", len(toolsOf(s))), "tool", keys.UpDown)
	return []key.Binding{choose, keys.As(keys.Enter, "build")}
}

func (*castleBoard) Progress(s Scene) string {
	if s.State.Winners().Over() {
		return ""
	}
	return fmt.Sprint("round ", castleOf(s.State).Round())
}

func (*castleBoard) News(s Scene) string {
	state := castleOf(s.State)
	switch {
	case len(s.Turns) == 0:
		return fmt.Sprintf("Pick a tool. First to %d feet wins.", state.Kit().Goal)
	case len(s.Turns)%2 == 1 || state.Winners().Over():
		return s.story()
	}
	return s.story() + " " + state.Standing(s.Cast)
}

func (*castleBoard) Preview(t *draw.Theme, at draw.Size) []string {
	return drawShore(t, at, 100, []sandcastle{
		{name: "You", hue: t.Hue(0), height: 78},
		{name: "Robin", hue: t.Hue(1), height: 55},
	})
}

func (b *castleBoard) Draw(s Scene, at draw.Size) []string {
	kit := castleOf(s.State).Kit()
	castles := b.castles(s, kit)
	tableRows := draw.Clamp(len(kit.Tools)+1, 5, max(at.H/3+1, 5))
	var lines []string
	if s.Window.Compact() || at.H-tableRows < 6 {
		lines = castleBars(s, castles, kit.Goal, at.W)
	} else {
		lines = s.withPanel(at.Shorter(tableRows+1),
			func(at draw.Size) []string { return castleShore(s, castles, kit.Goal, at) },
			func(at draw.Size) []string { return roundsLog(s, at) })
	}
	if at.H-len(lines) > min(tableRows, len(kit.Tools)+1) {
		lines = append(lines, "")
	}
	rest := at.Shorter(len(lines))
	if s.Notice.Headline != "" {
		return append(lines, s.Theme.Banner(s.Notice, rest)...)
	}
	return append(lines, b.toolTable(s, kit, rest)...)
}

func (b *castleBoard) castles(s Scene, kit castle.Kit) []sandcastle {
	before := castleOf(s.before()).Heights()
	heights := castleOf(s.State).Heights()
	castles := make([]sandcastle, len(heights))
	for seat := range castles {
		castles[seat] = sandcastle{
			name:   s.Cast.Subject(game.Seat(seat)),
			hue:    s.Theme.Hue(seat),
			height: s.animated(before[seat], heights[seat]),
		}
	}
	if s.Choosing {
		tool := kit.Tools[b.cursor]
		castles[s.Seat].reachLow = heights[s.Seat] + tool.Min
		castles[s.Seat].reachHigh = heights[s.Seat] + tool.Max
	}
	return castles
}

// lastGain is what a seat's latest roll added, with a space before it.
func lastGain(turns []game.Turn, seat int) string {
	for _, turn := range slices.Backward(turns) {
		if turn.Picks[0].Seat == game.Seat(seat) {
			return fmt.Sprint(" +", castleOf(turn.After).Heights()[seat]-castleOf(turn.Before).Heights()[seat])
		}
	}
	return ""
}

func castleShore(s Scene, castles []sandcastle, goal int, at draw.Size) []string {
	t := s.Theme
	var labels string
	for seat, castle := range castles {
		label := t.Bold.Paint(castle.wholeFeet()+" ft") + t.Muted.Paint(lastGain(s.Turns, seat))
		labels += draw.Centre(label, at.W/2)
	}
	return append(drawShore(t, at.Shorter(1), goal, castles), labels)
}

func castleBars(s Scene, castles []sandcastle, goal, w int) []string {
	t := s.Theme
	nameWidth := min(max(draw.Width(castles[0].name), draw.Width(castles[1].name)), 10)
	end := " " + strconv.Itoa(goal)
	var lines []string
	for seat, castle := range castles {
		label := "  " + draw.Fit(castle.name, nameWidth)
		label += t.Bold.Paint(draw.PadLeft(castle.wholeFeet()+" ft", 7))
		label += t.Muted.Paint(draw.Pad(lastGain(s.Turns, seat), 5))
		lines = append(lines, label+heightBar(t, castle, goal, w-draw.Width(label)-len(end))+t.Muted.Paint(end))
	}
	return lines
}

// toolWidths are the widths of the tool table's parts. A part that is left out has none.
type toolWidths struct{ number, name, adds, rangeBar, chance int }

func measureTools(s Scene, kit castle.Kit, mostFeet, w int) toolWidths {
	const averageWidth, narrowestRangeBar = 9, 10
	widths := toolWidths{
		number: len(strconv.Itoa(len(kit.Tools))),
		name:   len("Tool"),
		adds:   2*len(strconv.Itoa(mostFeet)) + 6,
	}
	if s.Ratings != nil {
		widths.chance = 9
	}
	for _, tool := range kit.Tools {
		widths.name = max(widths.name, draw.Width(tool.Name))
	}
	room := w - 5 - widths.number - widths.adds - widths.chance // 5 for the pointer and the gaps
	widths.name = min(widths.name, room, w/2)
	if spare := room - widths.name - averageWidth; spare >= narrowestRangeBar {
		widths.rangeBar = spare
	}
	return widths
}

// toolTable puts all but the coach's figures in one cell, because each cell costs a Lip Gloss render.
func (b *castleBoard) toolTable(s Scene, kit castle.Kit, at draw.Size) []string {
	t := s.Theme
	mostFeet := slices.MaxFunc(kit.Tools, func(a, b castle.Tool) int { return a.Max - b.Max }).Max
	widths := measureTools(s, kit, mostFeet, at.W)

	heading := draw.Spaces(widths.number+1) + draw.Pad("Tool", widths.name+2) + draw.Pad("Adds", widths.adds)
	if widths.rangeBar > 0 {
		heading += "Average  Range"
	}
	columns := []table.Column{{Title: heading}}
	if widths.chance > 0 {
		columns = append(columns, table.Column{Title: "  Chance", Width: widths.chance})
	}

	best := s.Ratings.Best().Score
	rows := make([]table.Row, len(kit.Tools))
	for i, tool := range kit.Tools {
		cell := t.Muted.Paint(draw.PadLeft(strconv.Itoa(i+1), widths.number)) + " "
		cell += draw.Fit(tool.Name, widths.name) + "  "
		cell += draw.Pad(fmt.Sprint(tool.Min, " to ", tool.Max), widths.adds)
		if widths.rangeBar > 0 {
			cell += fmt.Sprintf("%6.1f   ", tool.Average()) + rangeBar(t.Hue(i).Bright, tool, mostFeet, widths.rangeBar)
		}
		rows[i] = table.Row{cell}
		if score, rated := s.Ratings.Of(game.Move(tool.Name)); rated {
			rows[i] = append(rows[i], chance(t, text.Percent(score), score >= best-game.Tolerance, widths.chance))
		}
	}
	return t.Table(at, columns, rows, s.cursorAt(b.cursor))
}

// rangeBar shows a tool's range on a scale from 1 to mostFeet.
func rangeBar(ink draw.Ink, tool castle.Tool, mostFeet, w int) string {
	from := (tool.Min - 1) * w / mostFeet
	return draw.Spaces(from) + ink.Repeat("━", max(tool.Max*w/mostFeet-from, 1))
}

func roundsLog(s Scene, at draw.Size) []string {
	t := s.Theme
	column := (at.W - 5) / 2
	heading := t.Muted.Paint("Round")
	for seat := range game.Seat(2) {
		name := draw.Shorten(s.Cast.Subject(seat), column-1)
		heading += t.Hue(int(seat)).Bright.Paint(draw.PadLeft(name, column))
	}
	return draw.Log([]string{"", heading}, (len(s.Turns)+1)/2, at.H, func(round int) string {
		line := t.Faint.Paint(draw.PadLeft(strconv.Itoa(round+1), 3)) + "  "
		for turn := 2 * round; turn < min(2*round+2, len(s.Turns)); turn++ {
			line += draw.PadLeft(lastGain(s.Turns[:turn+1], turn%2), column)
		}
		return line
	})
}
