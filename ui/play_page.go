package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/review"
	"github.com/recess/recess/internal/text"
)

const helpAboutHelp = "A hint goes a step further each time you ask. The coach rates every move. " +
	"A game with a hint, the coach, undo, or a look at the review or the map before its end is marked as assisted, " +
	"and does not count in your statistics."

func (p *play) page() page {
	s := p.scene()
	pg := page{
		title: p.entry.Title, status: p.status(s), message: p.message(s), keys: p.keys(s),
		body:  func(at size) []string { return p.picker.draw(s, at) },
		about: append(slices.Clip(p.entry.Rules), "You can also type a move's number. "+helpAboutHelp),
	}
	if p.snap.Stage != 0 {
		pg.title = catalog.Stages[p.snap.Stage-1].Title
	}
	if p.snap.Gathering {
		pg.body = p.waitingRoom
	}
	return pg
}

func (p *play) scene() scene {
	snap := p.snap
	s := scene{
		state: snap.State, turns: snap.Turns, cast: snap.Cast, seat: max(snap.Seat, 0),
		typed: p.picker.typed, unplayed: float64(p.framesLeft) / (frames + 1),
	}
	if snap.Mover != game.Nobody {
		s.seat, s.choosing = snap.Mover, !p.handingOver()
	}
	if s.choosing && p.coach.on {
		s.ratings = p.coach.verdict.ratings
	}
	s.cast.Names = slices.Clone(s.cast.Names)
	for _, seat := range snap.StandIns() {
		s.cast.Names[seat] = "Stand-in"
	}
	switch {
	case snap.Over():
		s.notice = notice{snap.Result, snap.Why, calm}
		if snap.Winners.Score(snap.Cast.You) == 1 || (snap.Cast.You == game.Nobody && len(snap.Winners) == 1) {
			s.notice.tone = cheer
		}
	case p.handingOver():
		s.notice = notice{snap.Cast.Names[snap.Mover] + " picks next", "Others look away, then press space.", advice}
	case p.entry.Secret && snap.Mover == game.Nobody && len(snap.Waiting()) > 0:
		s.notice = notice{"Picks are secret", "Waiting for " + snap.Names(snap.Waiting()) + ".", calm}
	}
	return s
}

func (p *play) status(s scene) string {
	snap := p.snap
	var parts []string
	if len(snap.Seats) == 2 && !snap.Gathering {
		parts = append(parts, s.cast.Subject(0)+" vs "+s.cast.Subject(1))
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
	if p.unsaved() != nil {
		parts = append(parts, "not saved")
	}
	parts = append(parts, p.picker.progress(s), p.whoseTurn())
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func (p *play) whoseTurn() string {
	switch snap := p.snap; {
	case snap.Gathering:
		return "waiting"
	case snap.Over():
		return "game over"
	case snap.Mover != game.Nobody:
		return snap.Cast.Owner(snap.Mover) + " move"
	case len(snap.Due) == 1:
		return snap.Cast.Owner(snap.Due[0]) + " move"
	}
	return text.Count(len(p.snap.Due), "pick") + " to come"
}

func (p *play) unsaved() error { return cmp.Or(p.snap.Unsaved, p.session.Unsaved()) }

func (p *play) message(s scene) message {
	var occasion message
	switch snap := p.snap; {
	case snap.Unsaved != nil, p.unsaved() != nil && len(snap.Turns) == 0:
		occasion = complaint(fmt.Errorf("playing unsaved: %w", p.unsaved()))
	case snap.Stage != 0 && snap.Over():
		occasion = message{p.theme.skillLine(p.career, 10), calm}
	case snap.Stage != 0 && len(snap.Turns) == 0:
		occasion = message{catalog.Stages[snap.Stage-1].Lesson, advice}
	}
	m := cmp.Or(p.roomNews(), occasion, message{text: p.picker.news(s)})
	if code := p.session.ReturnCode(); code != "" && p.snap.Seat != game.Nobody && len(p.snap.Turns) <= int(p.snap.Seat) && !p.window.compact() {
		m.text += " Your return code is " + code + "." // a guest may have come straight here
	}
	return cmp.Or(p.note, p.picker.echo(s), m)
}

func (p *play) keys(s scene) (keys []key) {
	snap, leave := p.snap, key{"esc", "menu"}
	study := []key{{"v", "review"}}
	if review.HasMap(snap.State) {
		study = append(study, key{"m", "map"})
	}
	switch {
	case snap.Over() && snap.Seat == game.Nobody:
		return append(study, leave)
	case p.nextBeach():
		return []key{{"n", "next beach"}, {"r", "rematch"}, study[0], leave}
	case snap.Over():
		return slices.Concat([]key{{"r", "rematch"}, study[0], leave}, study[1:])
	case snap.CanClaim:
		keys = []key{{"y", "claim"}}
	}
	switch {
	case p.handingOver():
		keys = append(keys, key{"space", "ready"})
	case snap.Seat != game.Nobody && !snap.Gathering:
		keys = append(keys, p.picker.keys(s)...)
	}
	if snap.Room != "" {
		return slices.Concat(keys, p.roomKeys(), []key{leave})
	}
	return slices.Concat(keys, []key{{"t", "hint"}, {"c", "coach"}, {"u", "undo"}, leave}, study)
}
