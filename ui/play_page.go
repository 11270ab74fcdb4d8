package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

const aboutPlaying = "You can also type a move's number. A hint goes a step further each time you ask. The coach rates every move. " +
	"A game with a hint, the coach, undo, or a look at the review or the map before its end is marked as assisted, " +
	"and does not count in your statistics."

// prompts name the screen's ways to do what a room's news suggests.
var prompts = match.Prompts{Claim: "press " + keys.Claim.Help().Key, Rematch: "press " + keys.Rematch.Help().Key}

func (p *playView) page() page {
	s := p.scene()
	pg := page{
		title:   p.entry.Title,
		status:  p.status(s),
		body:    func(at draw.Size) []string { return p.picker.Draw(s, at) },
		message: p.message(s),
		keys:    p.keys(s),
		about:   append(slices.Clip(p.entry.Rules), aboutPlaying),
	}
	if p.snap.Stage != 0 {
		pg.title = catalog.Stages[p.snap.Stage-1].Title
	}
	switch {
	case p.snap.Gathering:
		pg.body = p.waitingRoom
	case p.neverStarted():
		pg.body = func(at draw.Size) []string { return p.theme.Banner(s.Notice, at) }
	}
	return pg
}

func (p *playView) neverStarted() bool { return p.snap.Seats.Any(model.Seat.Open) }

func (p *playView) scene() board.Scene {
	snap := p.snap
	s := board.Scene{
		Theme:    p.theme,
		Window:   p.window,
		State:    snap.State,
		Turns:    snap.Turns,
		Cast:     snap.Cast,
		Seat:     max(snap.Seat, 0),
		Typed:    p.picker.typed,
		Unplayed: float64(p.framesLeft) / (frames + 1),
		Notice:   p.notice(),
	}
	if snap.Mover != game.Nobody {
		s.Seat = snap.Mover
		s.Choosing = !p.handingOver()
	}
	if s.Choosing && p.coach.on {
		s.Ratings = p.coach.ratings
	}
	return s
}

func (p *playView) notice() draw.Notice {
	snap := p.snap
	switch {
	case snap.Ending.Celebrate:
		return draw.Notice{Headline: snap.Ending.Result, Detail: snap.Ending.Why, Tone: draw.Cheer}
	case snap.Ended:
		return draw.Notice{Headline: snap.Ending.Result, Detail: snap.Ending.Why}
	case p.handingOver():
		return draw.Notice{Headline: snap.Cast.Names[snap.Mover] + " picks next", Detail: "Others look away, then press space.", Tone: draw.Advice}
	case p.entry.Secret && snap.Mover == game.Nobody && len(snap.Waiting()) > 0:
		return draw.Notice{Headline: "Picks are secret", Detail: "Waiting for " + snap.Names(snap.Waiting()) + "."}
	}
	return draw.Notice{}
}

// status has the parts that matter least first, as a narrow header drops those.
func (p *playView) status(s board.Scene) string {
	snap := p.snap
	var parts []string
	if len(snap.Seats) == 2 && !p.neverStarted() {
		parts = append(parts, snap.Cast.Subject(0)+" vs "+snap.Cast.Subject(1))
	}
	if snap.Audience > 0 {
		parts = append(parts, fmt.Sprint(snap.Audience, " watching"))
	}
	if snap.Room != "" {
		parts = append(parts, "room "+string(snap.Room))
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

func (p *playView) message(s board.Scene) message {
	switch {
	case p.confirmingResign && p.snap.Gathering:
		return yesOrNo("Give up your seat?")
	case p.confirmingResign:
		return yesOrNo("Resign this game?")
	}
	return cmp.Or(p.note, p.picker.echo(s), p.withReturnCode(p.news(s)))
}

// news is whatever matters most about the game as it stands.
func (p *playView) news(s board.Scene) message {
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
	case p.career != nil:
		return message{text: skillLine(p.theme, p.career.Skill(), 10)}
	case snap.Stage != 0 && len(snap.Turns) == 0:
		return message{catalog.Stages[snap.Stage-1].Lesson, draw.Advice}
	case p.neverStarted():
		return message{}
	}
	return message{text: p.picker.News(s)}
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

// waitingRoom shows the code to share and who has come.
func (p *playView) waitingRoom(at draw.Size) []string {
	t := p.theme
	seats := make([]string, len(p.snap.Seats))
	widest := 0
	for i, seat := range p.snap.Seats {
		seats[i] = seatLine(t, seat, t.Hue(i), at.W)
		widest = max(widest, draw.Width(seats[i]))
	}
	for i := range seats {
		seats[i] = draw.Pad(seats[i], widest) // so that they line up when centred
	}
	spacedCode := strings.Join(strings.Split(string(p.snap.Room), ""), " ")
	share := draw.Notice{Headline: "Room  " + spacedCode, Detail: "In Rooms, or: ssh -t ... join " + string(p.snap.Room), Tone: draw.Advice}
	if p.window.Compact() {
		share.Detail = "Friends join it in Rooms."
	}
	banner := t.Banner(share, at.WithHeight(min(at.H-len(seats)-1, 4)))
	lines := slices.Concat(banner, []string{""}, seats)
	return draw.Middle(lines[:min(len(lines), at.H)], at)
}

func seatLine(t *draw.Theme, seat model.Seat, hue draw.Hue, w int) string {
	switch {
	case seat.Open() && seat.ReservedFor != "":
		return t.Faint.Paint("○ reserved seat")
	case seat.Open():
		return t.Faint.Paint("○ open seat")
	}
	line := hue.Bright.Paint("● ") + draw.Shorten(seat.Name, w-10)
	if seat.Away() {
		line += t.Muted.Paint(" (away)")
	}
	return line
}
