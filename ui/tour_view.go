package ui

import (
	"context"
	"fmt"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/player/tour"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// tourView is the tour between its games: the next beach, a choice of prize, or how it ended.
type tourView struct {
	*app
	loaded   bool
	standing tour.Standing
	route    []tour.Leg

	// cursor is on one of the [tourView.prizes].
	cursor int
	// taking is a prize that has been chosen, and waits for the one that it replaces.
	taking tour.Prize
	// grade is the next tour's.
	grade int
}

type tourChanged struct {
	standing tour.Standing
	err      error
}

func (v *tourView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		return v.change(v.visit.Touring.Standing)
	case tourChanged:
		v.flash = errorMessage(msg.err)
		v.setStanding(msg.standing)
	case rowClicked:
		v.cursor = msg.row
	case tea.KeyPressMsg:
		return v.press(msg)
	}
	return nil
}

func (v *tourView) change(do func(context.Context) (tour.Standing, error)) tea.Cmd {
	return v.await(v, func(ctx context.Context) tea.Msg {
		standing, err := do(ctx)
		return tourChanged{standing, err}
	})
}

func (v *tourView) setStanding(standing tour.Standing) {
	if !v.loaded || standing.Place() != v.standing.Place() {
		v.cursor = 0
		v.taking = ""
		v.grade = v.hardestOpen()
	}
	v.loaded = true
	v.standing = standing
	v.route = standing.Route()
}

func (v *tourView) hardestOpen() int { return tour.HardestOpen(v.visit.Account.Profile().Tours) }

func (v *tourView) offering() bool {
	return v.standing.UnderWay() && v.standing.Choosing && v.taking == ""
}

// prizes are those on offer or else those that the player holds.
func (v *tourView) prizes() []tour.Prize {
	if v.offering() {
		return v.standing.Offer()
	}
	return v.standing.Prizes.List()
}

func (v *tourView) press(press tea.KeyPressMsg) tea.Cmd {
	underWay := v.standing.UnderWay()
	dx, dy := keys.Direction(press)
	switch {
	case dx+dy != 0 && underWay:
		v.cursor = draw.Clamp(v.cursor+dx+dy, 0, len(v.prizes())-1)
	case dx != 0:
		v.grade = draw.Clamp(v.grade+dx, 1, v.hardestOpen())
	case key.Matches(press, keys.Enter):
		return v.enter()
	case key.Matches(press, keys.Back) && v.taking != "":
		v.taking = ""
		v.cursor = 0
	case key.Matches(press, keys.No) && underWay && v.standing.Choosing && v.standing.Full():
		return v.pick(tour.Pick{})
	case key.Matches(press, keys.Resign) && underWay:
		return v.ask(fmt.Sprintf("Give this tour up for good, with %s?", text.Count(v.standing.Points, "point")), v.giveUp)
	default:
		return v.commonKey(press)
	}
	return nil
}

func (v *tourView) enter() tea.Cmd {
	touring := v.visit.Touring
	switch {
	case !v.standing.UnderWay():
		wish := tour.Wish{Grade: v.grade}
		return v.change(func(ctx context.Context) (tour.Standing, error) { return touring.Begin(ctx, wish) })
	case !v.standing.Choosing:
		return v.play()
	case v.taking != "":
		return v.pick(tour.Pick{Take: v.taking, Drop: v.prizes()[v.cursor]})
	case !v.standing.Full():
		return v.pick(tour.Pick{Take: v.prizes()[v.cursor]})
	}
	v.taking = v.prizes()[v.cursor]
	v.cursor = 0
	return nil
}

// play shows how the tour stands if its game cannot be opened, as another window may have moved it on.
func (v *tourView) play() tea.Cmd {
	touring := v.visit.Touring
	return v.await(v, func(ctx context.Context) tea.Msg {
		handle, err := touring.Play(ctx)
		if err == nil {
			return gameOpened{handle}
		}
		standing, _ := touring.Standing(ctx) // the first error is the one to tell
		return tourChanged{standing, err}
	})
}

func (v *tourView) pick(pick tour.Pick) tea.Cmd {
	touring := v.visit.Touring
	seen := v.standing
	return v.change(func(ctx context.Context) (tour.Standing, error) { return touring.Pick(ctx, seen, pick) })
}

func (v *tourView) giveUp() tea.Cmd {
	touring := v.visit.Touring
	seen := v.standing
	return v.change(func(ctx context.Context) (tour.Standing, error) { return touring.GiveUp(ctx, seen) })
}
