package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/table"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// actionRows is enough for every action and a crate, so that the castles never change scale.
const actionRows = 8

// beachBoard is Beach.
type beachBoard struct {
	// chosen is an action rather than a row, because a new crate changes the rows.
	chosen game.Move
}

func beachOf(state game.State) beach.State { return state.(beach.State) }

func optionsOf(s Scene) []beach.Option { return beachOf(s.State).Options(s.Seat, s.Cast) }

func (b *beachBoard) cursor(options []beach.Option) int {
	return max(slices.IndexFunc(options, func(o beach.Option) bool { return o.Action.Move() == b.chosen }), 0)
}

func (b *beachBoard) Step(s Scene, _, dy int) {
	options := optionsOf(s)
	b.chosen = options[draw.Cycle(b.cursor(options), dy, len(options))].Action.Move()
}

func (b *beachBoard) Point(_ Scene, move game.Move) { b.chosen = move }

func (b *beachBoard) Read(s Scene, typed string) (game.Move, error) {
	if typed == "" {
		typed = strconv.Itoa(b.cursor(optionsOf(s)) + 1)
	}
	return beachOf(s.State).ReadAction(s.Seat, typed)
}

func (*beachBoard) TypesAmounts() bool { return false }

func (*beachBoard) Keys(s Scene) []key.Binding {
	choose := keys.Group(fmt.Sprint("↑↓ or 1-", len(optionsOf(s))), "action", keys.UpDown)
	return []key.Binding{choose, keys.As(keys.Enter, "pick")}
}

func (*beachBoard) Progress(s Scene) string {
	if s.State.Winners().Over() {
		return ""
	}
	return fmt.Sprint("round ", s.State.Turn()+1)
}

// News says what the labels under the castles do not: what to mind this round,
// or else a rival's knock in full, or else this builder's own result.
func (*beachBoard) News(s Scene) string {
	state := beachOf(s.State)
	story := state.Story(s.Cast)
	results := state.Results()
	notices := state.Notices(s.Seat, s.Cast)
	knocker := slices.IndexFunc(results, func(r beach.Result) bool { return r.Action == beach.Knock })
	switch {
	case len(story) == 0 && state.TurretsToWin() == 0:
		return "First to 100 feet wins."
	case len(story) == 0:
		return "Reach 100 feet with 3 turrets."
	case s.Choosing && notices != nil:
		return strings.Join(notices, " ")
	case knocker >= 0 && results[s.Seat].Action != beach.Knock:
		return story[knocker]
	}
	return story[s.Seat]
}

func (*beachBoard) Preview(t *draw.Theme, at draw.Size) []string {
	return drawShore(t, at, beach.Goal, []sandcastle{
		{name: "You", hue: t.Hue(0), height: 80, turrets: 3},
		{name: "Robin", hue: t.Hue(1), height: 44, turrets: 1},
		{name: "Wren", hue: t.Hue(2), height: 66, turrets: 2},
	})
}

func (b *beachBoard) Draw(s Scene, at draw.Size) []string {
	castles := b.castles(s)
	lines := []string{conditions(s, at.W)}
	shoreRows := at.H - 1 - actionRows
	if shoreRows >= 14 {
		shoreRows -= 2 // for a gap and the table's heading
	}
	if s.Window.Compact() || shoreRows < 8 {
		lines = append(lines, draw.Around(beachBars(s, castles, at.W), int(s.Seat), at.H-2)...)
		if at.H-len(lines) > actionRows {
			lines = append(lines, "")
		}
	} else {
		shore := func(at draw.Size) []string { return beachShore(s, castles, at) }
		lines = append(lines, s.withPanel(at.WithHeight(shoreRows), shore, nil)...)
	}
	rest := at.Shorter(len(lines))
	if s.Notice.Headline != "" {
		return append(lines, s.Theme.Banner(s.Notice, rest)...)
	}
	return append(lines, b.actionTable(s, rest)...)
}

// conditions is the line with the sand, the tank and the tide.
func conditions(s Scene, w int) string {
	t := s.Theme
	state := beachOf(s.State)
	if state.Winners().Over() {
		return ""
	}
	sand := func(kind beach.Sand) string {
		inks := []draw.Ink{t.Water, t.Hue(2).Bright, t.Hue(0).Bright}
		return t.Bold.With(inks[kind]).Paint(kind.String())
	}
	now, next := state.Sand()
	water := state.Builders()[s.Seat].Water
	tank := t.Water.Repeat("●", water) + t.Faint.Repeat("○", beach.Tank-water)
	tide := beach.TideRound - state.Turn()
	if w < 70 {
		left := sand(now) + t.Muted.Paint(", next ") + sand(next) + "  " + tank
		return draw.Spread(left, t.Muted.Paint("tide in ")+strconv.Itoa(tide), w)
	}
	left := t.Muted.Paint("Sand is ") + sand(now) + t.Muted.Paint(", next round ") + sand(next)
	left += t.Muted.Paint("     Tank ") + tank + " " + strconv.Itoa(water)
	return draw.Spread(left, t.Muted.Paint("Tide in ")+text.Count(tide, "round"), w)
}

func (b *beachBoard) castles(s Scene) []sandcastle {
	before := beachOf(s.before()).Builders()
	builders := beachOf(s.State).Builders()
	castles := make([]sandcastle, len(builders))
	for seat, builder := range builders {
		castles[seat] = sandcastle{
			name:    s.Cast.Subject(game.Seat(seat)),
			hue:     s.Theme.Hue(seat),
			height:  s.animated(before[seat].Height, builder.Height),
			safe:    builder.Safe,
			turrets: builder.Turrets,
		}
	}
	options := optionsOf(s)
	option := options[b.cursor(options)]
	if s.Choosing && option.High > 0 {
		castles[s.Seat].reachLow = builders[s.Seat].Height + option.Low
		castles[s.Seat].reachHigh = builders[s.Seat].Height + option.High
	}
	return castles
}

func turretMarks(s Scene, castle sandcastle) string {
	missing := beachOf(s.State).TurretsToWin() - castle.turrets
	return castle.hue.Bright.Repeat("▲", castle.turrets) + s.Theme.Faint.Repeat("△", missing)
}

func beachShore(s Scene, castles []sandcastle, at draw.Size) []string {
	t := s.Theme
	plot := at.W / len(castles)
	var figures, results string
	for seat, castle := range castles {
		figure := t.Bold.Paint(castle.wholeFeet()+" ft") + " " + turretMarks(s, castle)
		safe := t.Good.Paint(" safe " + strconv.Itoa(castle.safe))
		if castle.safe > 0 && draw.Width(figure+safe) < plot {
			figure += safe
		}
		figures += draw.Centre(figure, plot)
		results += draw.Centre(lastResult(s, seat, plot-1), plot)
	}
	return append(drawShore(t, at.Shorter(2), beach.Goal, castles), figures, results)
}

func beachBars(s Scene, castles []sandcastle, w int) []string {
	resultWidth := min(w/3, 18)
	var lines []string
	for seat, castle := range castles {
		label := draw.Fit(castle.name, w/7) + s.Theme.Bold.Paint(draw.PadLeft(castle.wholeFeet(), 4))
		label += " " + turretMarks(s, castle) + " "
		bar := heightBar(s.Theme, castle, beach.Goal, w-draw.Width(label)-resultWidth-1)
		lines = append(lines, label+bar+" "+lastResult(s, seat, resultWidth))
	}
	return lines
}

// lastResult says in a few words what a builder did, gained and lost in the last round.
func lastResult(s Scene, seat, w int) string {
	results := beachOf(s.State).Results()
	if results == nil {
		return ""
	}
	result := results[seat]
	var change string
	if result.Gained > 0 {
		change = " +" + strconv.Itoa(result.Gained)
	}
	if result.Lost > 0 {
		change += s.Theme.Bad.Paint(" −" + strconv.Itoa(result.Lost))
	}
	name := result.Action.String()
	lastWord := name[strings.LastIndexByte(name, ' ')+1:]
	switch {
	case result.Stopped:
		name = "knock, moat"
	case result.Action == beach.Knock:
		name = "knock " + s.Cast.Object(result.Target)
	case result.Halved:
		name = "half " + lastWord
	}
	if draw.Width(name+change) > w {
		name = draw.Shorten(lastWord, w-draw.Width(change))
	}
	return s.Theme.Muted.Paint(name) + change
}

// actionWidths are the widths of the action table's parts. All is the sum of those before the chance.
type actionWidths struct{ name, adds, water, all, chance int }

func (b *beachBoard) actionTable(s Scene, at draw.Size) []string {
	t := s.Theme
	widths := actionWidths{name: 16, adds: 10, water: 7}
	if s.Window.Compact() {
		widths = actionWidths{name: 15, adds: 9, water: 5}
	}
	columns := []table.Column{{Title: draw.Pad("  Action", widths.name) + draw.Pad("Adds", widths.adds) + "Water"}}
	if s.Ratings != nil {
		widths.chance = 7
		columns = append(columns, table.Column{Title: " Chance", Width: widths.chance})
	}
	widths.all = at.W - 2 - widths.chance

	options := optionsOf(s)
	best := s.Ratings.Best().Move
	rows := make([]table.Row, len(options))
	for i, option := range options {
		rows[i] = table.Row{actionCell(t, i+1, option, widths)}
		if score, rated := s.Ratings.Of(option.Action.Move()); rated {
			rows[i] = append(rows[i], chance(t, fmt.Sprintf("~%.0f%%", 100*score), option.Action.Move() == best, widths.chance))
		}
	}
	cursor := s.cursorAt(b.cursor(options))
	if len(rows) == at.H { // the last action matters more than the heading
		return t.Table(at.WithHeight(at.H+1), columns, rows, cursor)[1:]
	}
	lines := t.Table(at, columns, rows, cursor)
	if len(lines) < at.H && !s.Window.Compact() {
		return slices.Insert(lines, 0, "")
	}
	return lines
}

func actionCell(t *draw.Theme, number int, option beach.Option, widths actionWidths) string {
	digit := strconv.Itoa(number)
	name := " " + option.Action.String()
	if !option.Open {
		// The reason matters most, so the name gives up its padding to it.
		nameWidth := min(widths.name, max(widths.all-len(option.Note), len(digit+name)+1))
		return t.Faint.Paint(draw.Pad(digit+name, nameWidth)) + t.Muted.Paint(option.Note)
	}
	cell := t.Muted.Paint(digit) + draw.Pad(name, widths.name-len(digit))
	cell += draw.Pad(option.Feet(), widths.adds) + waterCost(t, option, widths.water)

	const halved = "halved"
	room := widths.all - widths.name - widths.adds - widths.water
	switch {
	case draw.Width(option.Note) <= room:
		cell += t.Muted.Paint(option.Note)
	case strings.HasPrefix(option.Note, halved) && len(halved) <= room:
		cell += t.Muted.Paint(halved)
	}
	return cell
}

func waterCost(t *draw.Theme, option beach.Option, w int) string {
	switch {
	case option.Water < 0:
		return t.Water.Paint(draw.Pad("−"+strconv.Itoa(-option.Water)+" ●", w))
	case option.Water > 0:
		return t.Water.Paint(draw.Pad("+"+strconv.Itoa(option.Water)+" ●", w))
	}
	return t.Faint.Paint(draw.Pad("0", w))
}
