package ui

import (
	"fmt"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

const aboutPlaying = "You can also type a move's number, or click it twice. A hint goes a step further each time you ask. The coach rates every move. " +
	"A game with a hint, the coach, undo, or a look at the review or the map before its end is marked as assisted, " +
	"and does not count in your statistics."

// prompts name the screen's ways to do what a room's news suggests.
var prompts = match.Prompts{Claim: "press " + keys.Claim.Help().Key, Rematch: "press " + keys.Rematch.Help().Key}

func (p *playView) page() page {
	s := p.scene()
	pg := page{
		title:   catalog.TitleAt(p.entry.Name, p.snap.Stage, p.snap.Tour),
		status:  p.status(s),
		body:    func(a draw.Area) { p.picker.Draw(s, a) },
		message: p.note.or(p.picker.echo(s)).or(p.withReturnCode(p.news(s))),
		keys:    p.keys(s),
		about:   p.about,
	}
	s.LongMessage = len(draw.Wrap(p.flash.or(pg.message).text, p.bodySize().W-2)) > p.window.MessageRows()
	switch {
	case p.snap.Gathering:
		pg.body = p.waitingRoom
	case p.neverStarted():
		pg.body = func(a draw.Area) { p.drawCard(p.underPicture(a, scene.NoticeRows, seaside)) }
	}
	return pg
}

func (p *playView) neverStarted() bool { return p.snap.Seats.Any(model.Seat.Open) }

// status has the parts that matter least first, as a narrow header drops those.
func (p *playView) status(s scene.Scene) string {
	snap := p.snap
	var parts []string
	if len(snap.Seats) == 2 && !p.neverStarted() {
		parts = append(parts, snap.Cast.Subject(0)+" vs "+snap.Cast.Subject(1))
	}
	if snap.Audience > 0 {
		parts = append(parts, fmt.Sprint(snap.Audience, " watching"))
	}
	if snap.Room != "" && snap.Fixture == 0 {
		parts = append(parts, "room "+string(snap.Room))
	}
	if snap.Daily != "" {
		parts = append(parts, "daily")
	}
	if snap.Task != 0 {
		parts = append(parts, fmt.Sprint("task ", snap.Task))
	}
	if snap.Fixture != 0 {
		parts = append(parts, fmt.Sprintf("game %d of %d", snap.Fixture.Leg()+1, model.Legs))
	}
	if p.lives != "" && !snap.Ended {
		parts = append(parts, p.lives)
	}
	if snap.Assisted {
		parts = append(parts, "assisted")
	}
	if snap.Unsaved != nil || p.visit.NeverSaved() != nil {
		parts = append(parts, "not saved")
	}
	if progress := p.picker.Progress(s); progress != "" {
		parts = append(parts, progress)
	}
	return strings.Join(append(parts, p.whoseTurn()), " · ")
}

func (p *playView) whoseTurn() string {
	snap := p.snap
	switch {
	case snap.Gathering:
		return "waiting"
	case snap.Ended:
		return "game over"
	case snap.Mover != game.Nobody:
		return snap.Cast.Owner(snap.Mover) + " move"
	case len(snap.Due) == 1:
		return snap.Cast.Owner(snap.Due[0]) + " move"
	}
	return text.Count(len(snap.Due), "pick") + " to come"
}

// news is whatever matters most about the game as it stands.
func (p *playView) news(s scene.Scene) message {
	snap := p.snap
	roomNews := snap.RoomNews(prompts)
	switch {
	case snap.Unsaved != nil:
		unsaved := errorMessage(menu.UnsavedNotice(snap.Unsaved))
		unsaved.text = strings.TrimSpace(roomNews + " " + unsaved.text)
		return unsaved
	case roomNews != "":
		return message{roomNews, draw.Advice}
	case p.visit.NeverSaved() != nil && len(snap.Turns) == 0:
		return errorMessage(menu.UnsavedNotice(p.visit.NeverSaved()))
	case snap.Stage != 0 && len(snap.Turns) == 0:
		return message{catalog.Stages[snap.Stage-1].Lesson, draw.Advice}
	case p.neverStarted():
		return message{}
	case p.reason(s) != "":
		return message{p.reason(s), draw.Advice}
	}
	news := p.picker.News(s)
	if len(snap.Turns) == 0 && s.Choosing && !s.Guided && !p.window.Compact() {
		news = strings.Join(append([]string{news}, snap.Habits()...), " ")
	}
	return message{text: news}
}

// withReturnCode adds a guest's code until their first move, as they may have come straight to this game.
func (p *playView) withReturnCode(m message) message {
	beforeFirstMove := p.snap.Seat != game.Nobody && len(p.snap.Turns) <= int(p.snap.Seat)
	if !beforeFirstMove || p.window.Compact() {
		return m
	}
	if code := p.visit.Account.ReturnCode(); code != "" {
		m.text += " Your return code is " + code + "."
	}
	return m
}
