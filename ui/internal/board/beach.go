package board

import (
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// The steps of a round of Beach.
var (
	picksTurnOver = step{0, 36}
	picksRoll     = step{36, 58}
	castlesChange = step{58, 100}
)

// beachBoard is Beach.
type beachBoard struct {
	// action is not a row, because a new crate changes the rows.
	action beach.Action
	// way is the water or the tool that was chosen for it, which holds for one round only.
	way   game.Move
	round int
}

func beachOf(state game.State) beach.State { return state.(beach.State) }

// settled is the position to take water, turrets and sand from: the last one, until the castles have changed.
func settled(s Scene) beach.State {
	if s.through(castlesChange) < 100 {
		return beachOf(s.before())
	}
	return beachOf(s.State)
}

func (b *beachBoard) cursor(options []beach.Option) int {
	return max(slices.IndexFunc(options, func(o beach.Option) bool { return o.Action == b.action }), 0)
}

// options has the chosen way in the cursor's row.
func (b *beachBoard) options(s Scene, state beach.State) []beach.Option {
	options := state.Options(s.Seat, s.Cast)
	row := &options[b.cursor(options)]
	if row.Open && b.round == state.Turn() && b.way != row.Move {
		ways := state.Ways(s.Seat, row.Action, s.Cast)
		*row = ways[wayOf(ways, b.way)]
	}
	return options
}

func (b *beachBoard) Step(s Scene, dx, dy int) {
	state := beachOf(s.State)
	options := b.options(s, state)
	row := options[draw.Cycle(b.cursor(options), dy, len(options))]
	if ways := state.Ways(s.Seat, row.Action, s.Cast); len(ways) > 0 {
		row = ways[draw.Clamp(wayOf(ways, row.Move)+dx, 0, len(ways)-1)]
	}
	b.Point(s, row.Move)
}

func (b *beachBoard) Point(s Scene, move game.Move) {
	b.action, _ = beach.ActionOf(move)
	b.way = move
	b.round = s.State.Turn()
}

func (b *beachBoard) Read(s Scene, typed string) (game.Move, error) {
	if typed == "" {
		options := b.options(s, beachOf(s.State))
		return options[b.cursor(options)].Move, nil
	}
	if asksForList(typed) {
		return "", ErrListIsThere
	}
	return beachOf(s.State).ReadAction(s.Seat, typed)
}

func (*beachBoard) TypesAmounts() bool { return false }

func (b *beachBoard) Keys(s Scene) []key.Binding {
	setup := s.Setup.(beach.Setup)
	bindings := []key.Binding{keys.As(keys.UpDown, "action"), keys.As(keys.Enter, "pick")}
	switch {
	case b.action == beach.Knock && setup.ToolKnocks:
		return append(bindings, keys.As(keys.LeftRight, "tool"))
	case setup.Mixing:
		return append(bindings, keys.As(keys.LeftRight, "water"))
	}
	return bindings
}

func (*beachBoard) Progress(s Scene) string {
	if s.State.Winners().Over() {
		return ""
	}
	return "round " + strconv.Itoa(s.State.Turn()+1)
}

func (*beachBoard) Preview(a draw.Area, place art.Place) {
	previewCastles(a, place, sandcastle{height: 100, roofs: 3}, sandcastle{height: 55, roofs: 1}, sandcastle{height: 80, roofs: 2})
}

func (b *beachBoard) Draw(s Scene, a draw.Area) {
	options := b.options(s, settled(s))
	castles := beachCastles(s, options[b.cursor(options)])
	l := layOutShore(s, a, mostActions(s)+1, mostActions(s)-len(options))
	if l.picture.H == 0 {
		beachBars(s, &l.controls, castles)
	} else {
		drawBeach(s, l.picture, castles)
		narrowest := l.plates.Column(0, len(castles)) // a plate that was a column wider might be laid out differently
		for seat := range game.Seat(len(castles)) {
			column := l.plates.Column(int(seat), len(castles))
			beachPlate(s, column.TakeLeft(narrowest.W), seat, castles[seat])
		}
		if s.Rival != nil && s.Window.Wide() && (s.Ratings == nil || a.W >= 100) {
			s.Rival.Draw(l.controls.TakeRight(beachRivalWidth(s, l.controls)))
			l.controls.TakeRight(1)
		}
	}
	if s.Notice != nil {
		s.Notice(l.controls)
		return
	}
	b.actionTable(s, l.controls, settled(s), options)
}

// beachRivalWidth is wider where the panel is too low to have its words under the face.
func beachRivalWidth(s Scene, controls draw.Area) int {
	if controls.H < art.FaceSize.H+3 || controls.W >= 110 {
		return s.sideWidth(controls) + 7
	}
	return s.sideWidth(controls)
}

// mostActions leaves room for a crate that is still to come, so that the castles never change scale.
func mostActions(s Scene) int { return beachOf(s.State).MostActions(s.Seat) }

func beachCastles(s Scene, chosen beach.Option) []sandcastle {
	state := beachOf(s.State)
	before := beachOf(s.before()).Builders()
	after := state.Builders()
	results := state.Results()
	changed := s.through(castlesChange)
	castles := make([]sandcastle, len(after))
	for seat, builder := range settled(s).Builders() {
		castle := &castles[seat]
		*castle = sandcastle{height: between(before[seat].Height, after[seat].Height, changed), safe: builder.Safe, roofs: builder.Turrets}
		if results == nil || changed == 0 {
			continue
		}
		result := results[seat]
		castle.moat = result.Action.FillsMoat()
		if result.Lost+result.Weathered > 0 {
			castle.crumbling = changed
		}
		if result.Gained > 0 && changed < 100 {
			castle.pouring = changed
		}
	}
	if s.Choosing && s.Unplayed == 0 && chosen.High > 0 {
		castles[s.Seat].reachLow = after[s.Seat].Height + chosen.Low
		castles[s.Seat].reachHigh = after[s.Seat].Height + chosen.High
	}
	return castles
}

var sandLooks = [...]art.Sand{beach.Wet: art.Wet, beach.Damp: art.Damp, beach.Dry: art.Dry}

func drawBeach(s Scene, a draw.Area, castles []sandcastle) {
	state := settled(s)
	sand, _ := state.Sand()
	setup := s.Setup.(beach.Setup)
	seaside := art.Seaside{Place: s.Place, Sand: sandLooks[sand], Tide: 100 * state.Turn() / (state.Turn() + state.RoundsLeft())}
	if place, twisted := art.PlaceWith(string(setup.Twist)); twisted && s.Party.Size < art.GrandestParty {
		seaside.Place = place
	}
	shore{seaside, beach.Goal, castles, s.Party}.draw(a)
	if !state.Winners().Over() {
		tide := "tide in " + text.Count(state.RoundsLeft(), "round")
		a.Label(1, 0, sandWords(state, a.W-len(tide)-3))
		a.Label(a.W-len(tide)-1, 0, tide)
		extras := extrasWords(setup, a.W-10)
		a.Label(a.W-draw.Width(extras)-1, 1, extras)
	}
	if s.Guided && len(s.Turns) == 0 {
		guide(a, a.H/3, "↑↓ chooses an action below, and enter picks it")
	}
}

// extrasWords names the twist and, if there is room, the prizes.
func extrasWords(setup beach.Setup, w int) string {
	words := []string{text.Capital(string(setup.Twist))}
	for _, prize := range setup.Prizes.List() {
		words = append(words, string(prize))
	}
	return draw.FirstFitting(w, strings.TrimPrefix(strings.Join(words, " · "), " · "), words[0])
}
