package ui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
)

func (p *play) roomCommand(pressed string) tea.Cmd {
	switch {
	case pressed == "x" && p.snap.Seat != game.Nobody && !p.snap.Over():
		p.resigning = true
	case pressed == "y" && p.snap.CanClaim:
		p.note = complaint(p.watcher.Claim())
	case pressed == "f" && p.snap.Gathering:
		p.note = complaint(p.watcher.Fill(p.session.Settings().Level))
	default:
		return p.everywhere(pressed)
	}
	return nil
}

func (p *play) confirmResign(pressed string) tea.Cmd {
	if p.resigning = false; pressed != "y" {
		return nil
	}
	err := p.watcher.Resign()
	if p.note = complaint(err); err == nil && p.snap.Gathering {
		return p.back()
	}
	return nil
}

// roomKeys are the keys that only a room has, most pressing first.
func (p *play) roomKeys() (keys []key) {
	switch {
	case p.snap.Seat == game.Nobody:
	case p.snap.Gathering && p.entry.StandIns:
		keys = []key{{"f", "fill with computers"}, {"x", "leave"}}
	case p.snap.Gathering:
		keys = []key{{"x", "leave"}}
	default:
		keys = []key{{"x", "resign"}}
	}
	return keys
}

// roomNews is whatever about the room matters more than the last move.
func (p *play) roomNews() message {
	switch {
	case p.resigning && p.snap.Gathering:
		return message{"Give up your seat? y for yes, any other key for no.", trouble}
	case p.resigning:
		return message{"Resign this game? y for yes, any other key for no.", trouble}
	case p.snap.Over() && p.snap.Rematch && p.snap.Seat != game.Nobody:
		return message{"A rematch is waiting for you. Press r.", advice}
	}
	if news := p.snap.RoomNews("press y"); news != "" {
		return message{news, advice}
	}
	return message{}
}

// waitingRoom shows the code to share and who has come.
func (p *play) waitingRoom(at size) []string {
	t := p.theme
	var seats []string
	for i, seat := range p.snap.Seats {
		line := t.hue(i).bright.paint("● ") + shorten(seat.Name, at.w-10)
		if seat.Open() {
			line = t.faint.paint("○ open seat")
		} else if slices.Contains(p.snap.Away, game.Seat(i)) {
			line += t.muted.paint(" (away)")
		}
		seats = append(seats, line)
	}
	widest := width(slices.MaxFunc(seats, func(a, b string) int { return width(a) - width(b) }))
	for i := range seats {
		seats[i] = pad(seats[i], widest)
	}
	code := strings.Join(strings.Split(string(p.snap.Room), ""), " ")
	share := notice{"Room  " + code, fmt.Sprintf("In Rooms, or: ssh -t ... join %s", p.snap.Room), advice}
	if p.window.compact() {
		share.detail = "Friends join it in Rooms."
	}
	return middle(slices.Concat(t.banner(share, size{at.w, min(at.h-len(seats)-1, 4)}), []string{""}, seats), at)
}
