package play

import (
	"cmp"
	"strconv"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
)

// position is the part of the scene that choosing a move needs.
func (p *playScreen) position() scene.Scene {
	snap := &p.snap
	s := scene.Scene{
		Setup:    snap.Setup,
		State:    snap.State,
		Turns:    snap.Turns,
		Cast:     snap.Cast,
		Seat:     max(snap.Seat, 0),
		Typed:    p.picker.Typed,
		Pointing: p.mayChoose(),
	}
	if snap.Mover != game.Nobody {
		s.Seat = snap.Mover
		s.Choosing = !p.handingOver()
	}
	return s
}

func (p *playScreen) scene(window draw.Size) scene.Scene {
	s := p.position()
	s.Window = window
	s.Place = art.PlaceOf(p.snap.Stage)
	s.Unplayed = p.animation.unplayed(false)
	s.Party = art.Party{Size: p.partySize(), Percent: 100 - p.animation.unplayed(true)}
	s.Guided = s.Choosing && p.isNewcomer
	s.Rival = p.rivalAfter
	if p.animation.staging() {
		s.Rival = p.rivalBefore
	}
	s.Chart = p.showsChart()
	s.Notice = p.notice()
	if s.Party.Size == art.GrandestParty {
		s.Place = art.Sunset
	}
	if s.Choosing && p.coach.on {
		s.Ratings = p.coach.Ratings
	}
	return s
}

var expressions = [...]art.Expression{catalog.Calm: art.Calm, catalog.Glad: art.Glad, catalog.Surprised: art.Surprised}

// rival is nil if there is no computer to be seen.
func (p *playScreen) rival() *scene.Rival {
	remark, ok := p.snap.Remark()
	if !ok {
		return nil
	}
	seat := p.snap.Seats[remark.Seat]
	if seat.Program() {
		face := art.Face{Level: art.Robot, Expression: expressions[remark.Moment.Mood()]}
		return &scene.Rival{Face: face, Hue: int(remark.Seat), Name: p.snap.Cast.Names[remark.Seat], Rank: "a program", About: "Does just what its code says."}
	}
	habit := text.Sentence(p.entry.HabitOf(p.snap.State, remark.Seat, seat.Level))
	return &scene.Rival{
		Face:  art.Face{Level: int(seat.Level), Cousin: catalog.RivalNumber(seat.Level, seat.Name), Expression: expressions[remark.Moment.Mood()]},
		Hue:   int(remark.Seat),
		Name:  p.snap.Cast.Names[remark.Seat],
		Rank:  "level " + strconv.Itoa(int(seat.Level)),
		About: cmp.Or(habit, catalog.CharacterOf(seat.Level, seat.Name)),
		Says:  remark.Text,
	}
}

// notice is nil while the controls should show.
func (p *playScreen) notice() draw.Picture {
	snap := &p.snap
	switch {
	case snap.Ended && p.animation.staging():
	case snap.Ended:
		return p.drawCard
	case p.handingOver():
		return draw.Notice{Headline: snap.Cast.Names[snap.Mover] + " picks next", Detail: "Others look away, then say that you are ready.", Tone: draw.Advice}.Draw
	case p.entry.Secret && snap.Mover == game.Nobody && len(snap.Waiting()) > 0:
		return draw.Notice{Headline: "Picks are secret", Detail: "Waiting for " + snap.Names(snap.Waiting()) + "."}.Draw
	}
	return nil
}
