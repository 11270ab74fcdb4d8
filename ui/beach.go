package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/table"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/text"
)

// actionRows fit every action and a crate, so that the castles never change scale.
const actionRows = 8

// beachBoard is Beach.
type beachBoard struct {
	*app
	actions list
	chosen  game.Move
}

func beachOf(state game.State) beach.State { return state.(beach.State) }

func optionsOf(s scene) []beach.Option { return beachOf(s.state).Options(s.seat, s.cast) }

// cursor follows the action rather than its row, which a new crate gives to another.
func (b *beachBoard) cursor(options []beach.Option) int {
	return max(slices.IndexFunc(options, func(o beach.Option) bool { return o.Action.Move() == b.chosen }), 0)
}

func (b *beachBoard) step(s scene, _, dy int) {
	options := optionsOf(s)
	b.chosen = options[cycle(b.cursor(options), dy, len(options))].Action.Move()
}

func (b *beachBoard) point(_ scene, move game.Move) { b.chosen = move }

func (b *beachBoard) read(s scene, typed string) (game.Move, error) {
	if typed == "" {
		typed = strconv.Itoa(b.cursor(optionsOf(s)) + 1)
	}
	return beachOf(s.state).ReadAction(s.seat, typed)
}

func (*beachBoard) keys(s scene) []key {
	return []key{{fmt.Sprint("↑↓ or 1-", len(optionsOf(s))), "action"}, {"enter", "pick"}}
}

func (*beachBoard) progress(s scene) string {
	if s.state.Winners().Over() {
		return ""
	}
	return fmt.Sprint("round ", s.state.Turn()+1)
}

// news adds to the labels under the castles: what to mind this round, or else
// a knock in full, or else this builder's own result.
func (*beachBoard) news(s scene) string {
	state := beachOf(s.state)
	story, results := state.Story(s.cast), state.Results()
	knock := slices.IndexFunc(results, func(r beach.Result) bool { return r.Action == beach.Knock })
	switch notices := state.Notices(s.seat, s.cast); {
	case len(story) == 0 && state.TurretsToWin() == 0:
		return "First to 100 feet wins."
	case len(story) == 0:
		return "Reach 100 feet with 3 turrets."
	case s.choosing && notices != nil:
		return strings.Join(notices, " ")
	case knock >= 0 && results[s.seat].Action != beach.Knock:
		return story[knock]
	}
	return story[s.seat]
}

func (b *beachBoard) draw(s scene, at size) []string {
	castles := b.castles(s)
	lines := []string{b.conditions(s, at.w)}
	shore := at.h - 1 - actionRows
	if shore >= 14 {
		shore -= 2 // for a gap and the heading
	}
	switch {
	case b.window.compact() || shore < 8:
		lines = append(lines, around(b.bars(s, castles, at.w), int(s.seat), at.h-2)...)
		if at.h-len(lines) > actionRows {
			lines = append(lines, "")
		}
	case s.panel != nil:
		lines = append(lines, b.withPanel(size{at.w, shore}, func(at size) []string { return b.shore(s, castles, at) }, s.panel)...)
	default:
		lines = append(lines, b.shore(s, castles, size{at.w, shore})...)
	}
	rest := size{at.w, at.h - len(lines)}
	if s.notice.headline != "" {
		return append(lines, b.theme.banner(s.notice, rest)...)
	}
	return append(lines, b.actionTable(s, rest)...)
}

// conditions is the line with the sand, the tank and the tide.
func (b *beachBoard) conditions(s scene, w int) string {
	t, state := b.theme, beachOf(s.state)
	now, next := state.Sand()
	sand := func(kind beach.Sand) string {
		return t.bold.over([]ink{t.water, t.hue(2).bright, t.hue(0).bright}[kind]).paint(kind.String())
	}
	water, tide := state.Builders()[s.seat].Water, beach.TideRound-state.Turn()
	tank := t.water.repeat("●", water) + t.faint.repeat("○", beach.Tank-water)
	if s.state.Winners().Over() {
		return ""
	}
	if w < 70 {
		return spread(sand(now)+t.muted.paint(", next ")+sand(next)+"  "+tank, t.muted.paint("tide in ")+strconv.Itoa(tide), w)
	}
	return spread(
		t.muted.paint("Sand is ")+sand(now)+t.muted.paint(", next round ")+sand(next)+t.muted.paint("     Tank ")+tank+" "+strconv.Itoa(water),
		t.muted.paint("Tide in ")+text.Count(tide, "round"), w)
}

func (b *beachBoard) castles(s scene) (castles []sandcastle) {
	before := beachOf(s.before()).Builders()
	for seat, builder := range beachOf(s.state).Builders() {
		castles = append(castles, sandcastle{
			name: s.cast.Subject(game.Seat(seat)), hue: b.theme.hue(seat),
			height: s.between(before[seat].Height, builder.Height), safe: builder.Safe, turrets: builder.Turrets,
		})
	}
	options := optionsOf(s)
	if option := options[b.cursor(options)]; s.choosing && option.High > 0 {
		height := beachOf(s.state).Builders()[s.seat].Height
		castles[s.seat].reach = [2]int{height + option.Low, height + option.High}
	}
	return castles
}

func (b *beachBoard) turrets(s scene, castle sandcastle) string {
	return castle.hue.bright.repeat("▲", castle.turrets) + b.theme.faint.repeat("△", beachOf(s.state).TurretsToWin()-castle.turrets)
}

func (b *beachBoard) shore(s scene, castles []sandcastle, at size) []string {
	t, plot := b.theme, at.w/len(castles)
	var figures, deeds string
	for seat, castle := range castles {
		figure := t.bold.paint(feet(castle.height)) + " " + b.turrets(s, castle)
		if safe := t.good.paint(" safe " + strconv.Itoa(castle.safe)); castle.safe > 0 && width(figure+safe) < plot {
			figure += safe
		}
		figures += centre(figure, plot)
		deeds += centre(b.deed(s, seat, plot-1), plot)
	}
	return append(t.shore(size{at.w, at.h - 2}, beach.Goal, castles), figures, deeds)
}

func (b *beachBoard) bars(s scene, castles []sandcastle, w int) (lines []string) {
	names, deeds := w/7, min(w/3, 18)
	for seat, castle := range castles {
		label := fit(castle.name, names) + b.theme.bold.paint(padLeft(strings.TrimSuffix(feet(castle.height), " ft"), 4)) + " " + b.turrets(s, castle) + " "
		lines = append(lines, label+b.theme.heightBar(castle, beach.Goal, w-width(label)-deeds-1)+" "+b.deed(s, seat, deeds))
	}
	return lines
}

// deed is the reveal in brief: what a builder did, gained and lost.
func (b *beachBoard) deed(s scene, seat, w int) string {
	t, results := b.theme, beachOf(s.state).Results()
	if results == nil {
		return ""
	}
	result := results[seat]
	var change string
	if result.Gained > 0 {
		change = " +" + strconv.Itoa(result.Gained)
	}
	if result.Lost > 0 {
		change += t.bad.paint(" −" + strconv.Itoa(result.Lost))
	}
	name := result.Action.String()
	short := name[strings.LastIndexByte(name, ' ')+1:]
	switch {
	case result.Stopped:
		name = "knock, moat"
	case result.Action == beach.Knock:
		name = "knock " + s.cast.Object(result.Target)
	case result.Halved:
		name = "half " + short
	}
	if width(name+change) > w {
		name = shorten(short, w-width(change))
	}
	return t.muted.paint(name) + change
}

func (b *beachBoard) actionTable(s scene, at size) []string {
	t, options := b.theme, optionsOf(s)
	name, gain, cost := 16, 10, 7
	if b.window.compact() {
		name, gain, cost = 15, 9, 5
	}
	columns, chance := []table.Column{{Title: pad("  Action", name) + pad("Adds", gain) + "Water"}}, 0
	if s.ratings != nil {
		chance = 7
		columns = append(columns, table.Column{Title: " Chance", Width: chance})
	}
	notes, best := at.w-2-name-gain-cost-chance, s.ratings.Best().Move
	rows := make([]table.Row, len(options))
	for i, option := range options {
		label := strconv.Itoa(i+1) + " " + option.Action.String()
		cell := t.faint.paint(pad(label, min(name, max(at.w-2-chance-len(option.Note), len(label)+1)))) + t.muted.paint(option.Note)
		if option.Open {
			cell = t.muted.paint(label[:1]) + pad(label[1:], name-1) + pad(option.Feet(), gain) + b.waterCost(option, cost)
			if width(option.Note) <= notes {
				cell += t.muted.paint(option.Note)
			} else if halved := "halved"; strings.HasPrefix(option.Note, halved) && len(halved) <= notes {
				cell += t.muted.paint(halved)
			}
		}
		rows[i] = table.Row{cell}
		if score, rated := s.ratings.Of(option.Action.Move()); rated {
			rows[i] = append(rows[i], t.chance(fmt.Sprintf("~%.0f%%", 100*score), option.Action.Move() == best, chance))
		}
	}
	cursor := cursorIf(s.choosing, b.cursor(options))
	if len(rows) == at.h { // the last action matters more than the heading
		return b.actions.draw(t, size{at.w, at.h + 1}, columns, rows, cursor)[1:]
	}
	lines := b.actions.draw(t, at, columns, rows, cursor)
	if len(lines) < at.h && !b.window.compact() {
		return slices.Insert(lines, 0, "")
	}
	return lines
}

func (b *beachBoard) waterCost(option beach.Option, w int) string {
	switch {
	case option.Water < 0:
		return b.theme.water.paint(pad("−"+strconv.Itoa(-option.Water)+" ●", w))
	case option.Water > 0:
		return b.theme.water.paint(pad("+"+strconv.Itoa(option.Water)+" ●", w))
	}
	return b.theme.faint.paint(pad("0", w))
}
