package plain

import (
	"errors"
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/text"
)

func (c *console) newGame(watcher *match.Watcher) *Game {
	snap := watcher.Snapshot()
	name := snap.Setup.Game()
	g := &Game{console: c, watcher: watcher, entry: catalog.Find(name), dialect: dialects[name], snap: snap, told: -1}
	switch {
	case snap.Room != "":
		c.sayf("Room %s: %s.", snap.Room, g.entry.Title)
	case snap.Stage != 0:
		c.say(catalog.Stages[snap.Stage-1].Lesson)
	case g.dialect.greets && snap.Cast.You != game.Nobody:
		c.say(greeting(snap))
	}
	return g
}

func greeting(snap match.Snapshot) string {
	var others []game.Seat
	for seat := range game.Seat(len(snap.Seats)) {
		if seat != snap.Seat {
			others = append(others, seat)
		}
	}
	if len(others) == 1 {
		return "Your opponent is " + snap.Names(others) + ". Good luck!"
	}
	return "Your rivals are " + snap.Names(others) + ". Good luck!"
}

func (c *console) tell(turn game.Turn, cast game.Cast, d dialect) {
	c.say(turn.After.Story(cast)...)
	c.say(d.standing(turn.After, cast, false)...)
}

func newsOf(snap match.Snapshot) string {
	if snap.Unsaved != nil {
		return text.Sentence("playing unsaved: " + snap.Unsaved.Error())
	}
	return snap.RoomNews("type claim")
}

func (g *Game) beginTurn() {
	g.hints = 0
	if g.snap.Cast.You == game.Nobody {
		g.say(g.snap.Cast.Owner(g.snap.Mover) + " turn.")
		if g.secret = g.entry.Secret; g.secret {
			g.say("What you type is hidden from the next person.")
		}
	}
	g.rate()
}

func (g *Game) announce() {
	g.DisplayInfo()
	snap := g.watcher.Snapshot()
	if !snap.State.Winners().Over() {
		g.say(snap.Why)
	}
	if snap.Stage != 0 {
		g.say(skillLine(g.session.Profile().Career))
	}
	g.say(snap.Result)
}

func skillLine(career catalog.Career) string {
	level, _, _ := career.Skill()
	return fmt.Sprintf("Skill %d: %s.", level, career.Outlook())
}

func (g *Game) leave(err error) error {
	switch snap := g.watcher.Snapshot(); {
	case !errors.Is(err, errLeft), snap.ID == 0, snap.Seat == game.Nobody, snap.Gathering, snap.Unsaved != nil, g.session.Unsaved() != nil:
	case g.session.Online():
		g.say("Your game is saved.")
	default:
		g.sayf("Saved. Go on with: recess resume %d", snap.ID)
	}
	return err
}
