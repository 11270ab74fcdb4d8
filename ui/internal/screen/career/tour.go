package career

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/player/tour"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
	"github.com/recess/recess/ui/internal/view"
)

// Touring moves the player's tour on. A change names the standing that the player saw, and is refused if another window has moved on since.
type Touring interface {
	Standing(context.Context) (tour.Standing, error)
	Begin(context.Context, tour.Wish) (tour.Standing, error)
	Play(context.Context) (*match.Handle, error)
	Pick(ctx context.Context, seen tour.Standing, pick tour.Pick) (tour.Standing, error)
	GiveUp(ctx context.Context, seen tour.Standing) (tour.Standing, error)
}

// Saving returns the notice that something of the player's is not on the disk, or nil.
type Saving interface{ Unsaved() error }

// tourScreen is the tour between its games: the next beach, a choice of road and then of prize, or how it ended.
type tourScreen struct {
	touring Touring
	saving  Saving
	player  Player

	loaded   bool
	standing tour.Standing

	// cursor is on one of the [tourScreen.prizes].
	cursor int
	// road is the one under the cursor, and hasRoad means that it has been chosen. It is stored along with the prize.
	road    tour.Road
	hasRoad bool
	// taking is a prize that has been chosen, and waits for the one that it replaces.
	taking tour.Prize
	// grade is the grade that the next tour will have.
	grade int
}

type tourChanged struct {
	standing tour.Standing
	err      error
}

// NewTour returns the player's tour as it stands.
func NewTour(touring Touring, saving Saving, player Player) view.Screen {
	return &tourScreen{touring: touring, saving: saving, player: player}
}

func (v *tourScreen) Route() route.Route { return route.TourStanding }

// Spot has the prize that is being taken as its move. Its column is the road during a tour, and otherwise the grade.
func (v *tourScreen) Spot() route.Spot {
	spot := route.Spot{Row: v.cursor, Column: v.grade, Move: game.Move(v.taking), Switch: v.hasRoad}
	if v.standing.UnderWay() {
		spot.Column = int(v.road)
	}
	return spot
}

func (v *tourScreen) Restore(spot route.Spot) view.Command {
	if v.standing.AtFork() {
		v.road = tour.Road(draw.Clamp(spot.Column, int(tour.Shore), int(tour.Cliffs)))
		v.hasRoad = spot.Switch
	}
	if taking := tour.Prize(spot.Move); v.offering() && v.standing.Full() && slices.Contains(v.prizes(), taking) {
		v.taking = taking
	}
	v.cursor = draw.Clamp(spot.Row, 0, len(v.prizes())-1)
	if !v.standing.UnderWay() {
		v.grade = draw.Clamp(spot.Column, 1, v.hardestOpen())
	}
	return nil
}

func (v *tourScreen) Update(msg tea.Msg) view.Command {
	switch msg := msg.(type) {
	case view.Shown, view.Refused: // a game is refused if another window has moved the tour on
		return changeTour(v.touring.Standing)
	case tourChanged:
		v.setStanding(msg.standing)
		return view.Fail(msg.err)
	}
	return nil
}

func changeTour(do func(context.Context) (tour.Standing, error)) view.Command {
	return view.Await(func(ctx context.Context) tea.Msg {
		standing, err := do(ctx)
		return tourChanged{standing, err}
	})
}

func (v *tourScreen) setStanding(standing tour.Standing) {
	if !v.loaded || standing.Place() != v.standing.Place() {
		v.cursor = 0
		v.taking = ""
		v.road = tour.Shore
		v.hasRoad = false
		v.grade = v.hardestOpen()
	}
	v.loaded = true
	v.standing = standing
}

func (v *tourScreen) hardestOpen() int { return tour.HardestOpen(v.player.Profile().Tours) }

func (v *tourScreen) choosingRoad() bool { return v.standing.AtFork() && !v.hasRoad }

func (v *tourScreen) offering() bool {
	return v.standing.UnderWay() && v.standing.Choosing && v.taking == "" && !v.choosingRoad()
}

// legs is the whole route, by the road under the cursor.
func (v *tourScreen) legs() []tour.Leg {
	if v.standing.AtFork() {
		return v.standing.Taking(v.road).Route()
	}
	return v.standing.Route()
}

// prizes are those on offer or else those that the player holds.
func (v *tourScreen) prizes() []tour.Prize {
	if v.offering() {
		return v.standing.Offer()
	}
	return v.standing.Prizes.List()
}

// Input chooses a road, a prize or, between tours, a grade.
func (v *tourScreen) Input(msg tea.Msg, _ draw.Size) (view.Command, bool) {
	press, _ := msg.(tea.KeyPressMsg)
	dx, dy := keys.Direction(press)
	switch clicked, isClick := msg.(view.RowClicked); {
	case isClick && v.choosingRoad():
		v.road = tour.Road(clicked.Row)
	case dx+dy != 0 && v.choosingRoad():
		v.road = tour.Road(draw.Clamp(int(v.road)+dx+dy, int(tour.Shore), int(tour.Cliffs)))
	case isClick:
		v.cursor = clicked.Row
	case dx+dy != 0 && v.standing.UnderWay():
		v.cursor = draw.Clamp(v.cursor+dx+dy, 0, len(v.prizes())-1)
	case dx != 0:
		v.grade = draw.Clamp(v.grade+dx, 1, v.hardestOpen())
	default:
		return nil, false
	}
	return nil, true
}

func (v *tourScreen) actions(window draw.Size) []view.Action {
	s := v.standing
	enter := func(does string) view.Action { return view.On(keys.As(keys.Enter, does), v.enter) }
	choose := view.Names(keys.As(keys.LeftRight, "prize"))
	back := view.Names(keys.Back)
	question := fmt.Sprintf("Give this tour up for good, with %s?", text.Count(s.Points, "point"))
	giveUp := view.Gives(keys.As(keys.Resign, "give up"), view.Ask{Question: question, Yes: v.giveUp})
	keep := view.On(keys.As(keys.No, "keep yours"), func() view.Command { return v.pick(tour.Pick{}) })
	if v.hasRoad {
		back = view.On(keys.As(keys.Back, "roads"), v.backToRoads)
	}
	switch {
	case v.choosingRoad():
		return []view.Action{enter("go this way"), view.Names(keys.As(keys.LeftRight, "road")), back, giveUp}
	case !s.UnderWay():
		return []view.Action{enter("set out"), view.Names(keys.As(keys.LeftRight, "grade")).ListedIf(v.hardestOpen() > 1), back}
	case v.taking != "":
		return []view.Action{enter("swap"), choose, view.On(keys.Back, v.putBack), keep.Unlisted(), giveUp.Unlisted()}
	case s.Choosing && s.Full():
		return []view.Action{enter("take"), keep, choose, back, giveUp}
	case s.Choosing:
		return []view.Action{enter("take"), choose, back, giveUp}
	}
	return []view.Action{enter("play"), choose.ListedIf(s.Prizes.Count() > 1 && !window.Compact()), back, giveUp}
}

func (v *tourScreen) backToRoads() view.Command {
	v.hasRoad = false
	return nil
}

// putBack returns to the offer from choosing a prize to give up.
func (v *tourScreen) putBack() view.Command {
	v.taking = ""
	v.cursor = 0
	return nil
}

func (v *tourScreen) enter() view.Command {
	touring := v.touring
	switch {
	case v.choosingRoad():
		v.hasRoad = true
		return nil
	case !v.standing.UnderWay():
		wish := tour.Wish{Grade: v.grade}
		return changeTour(func(ctx context.Context) (tour.Standing, error) { return touring.Begin(ctx, wish) })
	case !v.standing.Choosing:
		return view.Play(touring.Play)
	case v.taking != "":
		return v.pick(tour.Pick{Take: v.taking, Drop: v.prizes()[v.cursor]})
	case !v.standing.Full():
		return v.pick(tour.Pick{Take: v.prizes()[v.cursor]})
	}
	v.taking = v.prizes()[v.cursor]
	v.cursor = 0
	return nil
}

func (v *tourScreen) pick(pick tour.Pick) view.Command {
	pick.Road = v.road
	touring := v.touring
	seen := v.standing
	return changeTour(func(ctx context.Context) (tour.Standing, error) { return touring.Pick(ctx, seen, pick) })
}

func (v *tourScreen) giveUp() view.Command {
	touring := v.touring
	seen := v.standing
	return changeTour(func(ctx context.Context) (tour.Standing, error) { return touring.GiveUp(ctx, seen) })
}
