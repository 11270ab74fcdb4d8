package board

import (
	"fmt"
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// The steps of a turn of Sandcastles.
var (
	toolRolls = step{0, 45}
	sandPours = step{45, 100}
)

// castleBoard is Sandcastles.
type castleBoard struct {
	cursor int
}

func castleOf(state game.State) castle.State { return state.(castle.State) }

func kitOf(s Scene) castle.Kit { return s.Setup.(castle.Kit) }

func (b *castleBoard) Step(s Scene, _, dy int) {
	b.cursor = draw.Clamp(b.cursor+dy, 0, len(kitOf(s).Tools)-1)
}

func (b *castleBoard) Point(s Scene, move game.Move) {
	named := func(tool castle.Tool) bool { return tool.Name == string(move) }
	b.cursor = max(slices.IndexFunc(kitOf(s).Tools, named), 0)
}

func (b *castleBoard) Read(s Scene, typed string) (game.Move, error) {
	if typed == "" {
		typed = strconv.Itoa(b.cursor + 1)
	}
	if asksForList(typed) {
		return "", ErrListIsThere
	}
	return castleOf(s.State).ReadTool(typed)
}

func (*castleBoard) TypesAmounts() bool { return false }

func (*castleBoard) Keys(s Scene) []key.Binding {
	return []key.Binding{keys.Rows(len(kitOf(s).Tools), "tool"), keys.As(keys.Enter, "build")}
}

func (*castleBoard) Progress(s Scene) string {
	if s.State.Winners().Over() {
		return ""
	}
	return "round " + strconv.Itoa(castleOf(s.State).Round())
}

func (*castleBoard) News(s Scene) string {
	state := castleOf(s.State)
	switch {
	case len(s.Turns) == 0:
		return fmt.Sprintf("Pick a tool. First to %d feet wins.", kitOf(s).Goal)
	case s.through(toolRolls) < 100:
		pick := s.Turns[len(s.Turns)-1].Picks[0]
		return s.Cast.Subject(pick.Seat) + " picked " + state.Describe(pick.Move) + "."
	case len(s.Turns)%2 == 1 || state.Winners().Over():
		return s.story()
	}
	return s.story() + " " + state.Standing(s.Cast)
}

func (*castleBoard) Preview(a draw.Area, place art.Place) {
	previewCastles(a, place, sandcastle{height: 100, roofs: 2}, sandcastle{height: 65})
}

func (b *castleBoard) Draw(s Scene, a draw.Area) {
	kit := kitOf(s)
	castles := b.castles(s)
	l := layOutShore(s, a, min(len(kit.Tools)+1, max(s.Window.H/3, 5)), 0)
	if l.picture.H == 0 {
		castleBars(s, l.controls.TakeTop(len(castles)), castles)
		l.controls.TakeTop(min(l.controls.H-max(len(kit.Tools)+1, NoticeRows), 1))
	} else {
		shore{art.Seaside{Place: s.Place}, kit.Goal, castles, s.Party}.draw(l.picture)
		for seat := range game.Seat(len(castles)) {
			castlePlate(s, l.plates.Column(int(seat), len(castles)), seat, castles[seat])
		}
		if s.Guided && len(s.Turns) < 2 {
			guide(l.picture, l.picture.H/3, "↑↓ chooses a tool below, and enter builds with it")
		}
		castleSidePanels(s, &l.controls)
	}
	if s.Notice != nil {
		s.Notice(l.controls)
		return
	}
	b.toolTable(s, l.controls)
}

// castleSidePanels takes what room the tool table can spare, for the rival and the log.
func castleSidePanels(s Scene, controls *draw.Area) {
	const logWidth = 24
	if !s.Window.Wide() {
		return
	}
	needed := toolTableWidth(s)
	rivalWidth := s.sideWidth(*controls) + 7
	if s.Notice != nil {
		needed = 46
	}
	if s.Rival != nil && controls.W-rivalWidth-1 >= needed {
		s.Rival.Draw(controls.TakeRight(rivalWidth))
		controls.TakeRight(1)
	}
	if s.Notice == nil && controls.W-logWidth-1 >= needed+8 {
		roundsLog(s, controls.TakeRight(logWidth))
		controls.TakeRight(1)
	}
}

func (b *castleBoard) castles(s Scene) []sandcastle {
	kit := kitOf(s)
	before := castleOf(s.before()).Heights()
	heights := castleOf(s.State).Heights()
	castles := make([]sandcastle, len(heights))
	for seat := range castles {
		height := between(before[seat], heights[seat], s.through(sandPours))
		castles[seat] = sandcastle{height: height, roofs: min(3*height/kit.Goal, 3)}
		if heights[seat] > before[seat] && s.during(sandPours) {
			castles[seat].pouring = s.through(sandPours)
		}
	}
	if s.Choosing && s.Unplayed == 0 {
		tool := kit.Tools[b.cursor]
		castles[s.Seat].reachLow = heights[s.Seat] + tool.Min
		castles[s.Seat].reachHigh = heights[s.Seat] + tool.Max
	}
	return castles
}

// lastRoll returns a seat's latest tool and roll, and the number that shows of it so far. The tool is empty before the first.
func lastRoll(s Scene, seat game.Seat) (tool string, r roll, shown int) {
	for i, turn := range slices.Backward(s.Turns) {
		if turn.Picks[0].Seat != seat {
			continue
		}
		used, feet := catalog.CastleRoll(turn)
		r = roll{used.Min, used.Max, feet}
		if i == len(s.Turns)-1 {
			return used.Name, r, r.at(s.through(toolRolls))
		}
		return used.Name, r, feet
	}
	return "", roll{}, 0
}

func castlePlate(s Scene, a draw.Area, seat game.Seat, castle sandcastle) {
	t := a.Theme
	a = plate(a, seat)
	a.Write(0, 0, s.nameOf(t, seat, a.W-9), t.Bold.Of("  "+strconv.Itoa(castle.height)+" ft"))
	tool, r, shown := lastRoll(s, seat)
	if tool == "" {
		return
	}
	tool = draw.Shorten(tool, a.W/2)
	a.Write(0, 1, t.Muted.Of(tool), t.Bold.Of(" +"+strconv.Itoa(shown)))
	r.draw(a.Part(draw.Width(tool)+6, 1, a.W, 1), t.Hue(int(seat)), shown)
}

func castleBars(s Scene, a draw.Area, castles []sandcastle) {
	t := a.Theme
	goal := kitOf(s).Goal
	nameWidth := min(max(draw.Width(s.Cast.Subject(0)), draw.Width(s.Cast.Subject(1))), 10)
	for seat := range game.Seat(len(castles)) {
		row := a.Row(int(seat))
		row.TakeLeft(nameWidth).Write(0, 0, s.nameOf(t, seat, nameWidth))
		row.TakeLeft(7).WriteRight(0, t.Bold.Of(strconv.Itoa(castles[seat].height)+" ft"))
		gain := row.TakeLeft(6)
		if tool, _, shown := lastRoll(s, seat); tool != "" {
			gain.Write(1, 0, t.Muted.Of("+"+strconv.Itoa(shown)))
		}
		row.TakeRight(4).WriteRight(0, t.Muted.Of(strconv.Itoa(goal)))
		castles[seat].heightBar(row, int(seat), goal)
	}
}

func roundsLog(s Scene, a draw.Area) {
	const numberWidth = 5
	t := a.Theme
	a = a.Panel().Inset(0, s.Window.Gap())
	columnOf := func(seat, y int) draw.Area {
		w := (a.W - numberWidth) / 2
		return a.Part(numberWidth+seat*w, y, w, 1)
	}
	a.Write(0, 0, t.Muted.Of("Round"))
	for seat := range game.Seat(2) {
		heading := columnOf(int(seat), 0)
		heading.WriteRight(0, s.nameOf(t, seat, heading.W-1))
	}
	landed := len(s.Turns)
	if s.through(toolRolls) < 100 {
		landed--
	}
	firstRound := max((landed+1)/2-(a.H-1), 0)
	for turn := 2 * firstRound; turn < landed; turn++ {
		y := 1 + turn/2 - firstRound
		_, feet := catalog.CastleRoll(s.Turns[turn])
		a.Write(0, y, t.Muted.Of(draw.PadLeft(strconv.Itoa(turn/2+1), 3)))
		columnOf(turn%2, y).WriteRight(0, t.Plain.Of("+"+strconv.Itoa(feet)))
	}
}
