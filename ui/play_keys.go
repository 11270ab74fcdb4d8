package ui

import (
	"context"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// keyFor has the key for each of a game's commands.
var keyFor = map[menu.Command]key.Binding{
	menu.Hint:    keys.Hint,
	menu.Coach:   keys.Coach,
	menu.Undo:    keys.Undo,
	menu.Review:  keys.Review,
	menu.Map:     keys.Map,
	menu.Resign:  keys.Resign,
	menu.Claim:   keys.Claim,
	menu.Fill:    keys.Fill,
	menu.Rematch: keys.Rematch,
}

// mayChoose reports whether the keys move the cursor. They do during a rival's turn too.
func (p *playView) mayChoose() bool {
	return p.snap.Playing() && !p.snap.Gathering && !p.handingOver()
}

func (p *playView) input(msg tea.Msg) tea.Cmd {
	p.note = message{}
	if p.mayChoose() && p.picker.handle(p.position(), msg) {
		return nil
	}
	press, ok := msg.(tea.KeyPressMsg)
	switch {
	case !ok:
		return nil
	// An enter that may be the last person's, still held, must not show the next person's controls.
	case p.handingOver() && (key.Matches(press, keys.Space) || key.Matches(press, keys.Enter) && !press.IsRepeat):
		p.keyboardWith = p.snap.Mover
		return nil
	case key.Matches(press, keys.Enter):
		return p.enter(press)
	}
	return p.command(press)
}

// enter makes the chosen move, if it is the player's turn.
func (p *playView) enter(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case !p.mayChoose():
		return nil
	case p.snap.Mover == game.Nobody:
		// What was typed ends here, or the next digits would join it to make a move that nobody typed.
		if p.picker.typed != "" {
			p.flash = message{"It was not your turn, so " + p.picker.typed + " was not played.", draw.Advice}
		}
		p.picker.typed = ""
		return nil
	case press.IsRepeat && p.snap.SharedKeyboard && p.hasMoved:
		p.flash = message{"Enter may be held down. Let go, and press it again for " + p.snap.Cast.Owner(p.snap.Mover) + " move.", draw.Advice}
		return nil
	}
	p.hasMoved = true
	return p.move()
}

// change awaits a change to the game. The snapshot that follows shows it.
func (p *playView) change(do func(context.Context) error) tea.Cmd {
	cmd := p.await(p, func(ctx context.Context) tea.Msg { return failed{do(ctx)} })
	p.typeahead.arrowsPass = true
	return cmd
}

func (p *playView) move() tea.Cmd {
	move, err := p.picker.submit(p.position())
	if err != nil {
		p.flash = errorMessage(err)
		return nil
	}
	handle := p.handle
	seen := p.snap
	return p.change(func(ctx context.Context) error { return handle.Play(ctx, seen, move) })
}

// command leaves it to the game to refuse help, so that the player is told why.
func (p *playView) command(press tea.KeyPressMsg) tea.Cmd {
	handle := p.handle
	seen := p.snap
	offered := func(command menu.Command) bool {
		return key.Matches(press, keyFor[command]) && slices.Contains(menu.Commands(seen), command)
	}
	switch {
	case key.Matches(press, keys.Hint) && seen.Mover != game.Nobody && !p.handingOver():
		return p.askForHelp(menu.Hint)
	case key.Matches(press, keys.Coach) && !seen.Ended:
		return p.toggleCoach()
	case key.Matches(press, keys.Undo):
		return p.change(func(ctx context.Context) error { return handle.Undo(ctx, seen) })
	case key.Matches(press, keys.Review):
		return p.lookAt("review", newReviewView)
	case key.Matches(press, keys.Map):
		return p.openMap()
	case key.Matches(press, keys.Next):
		return p.goOn()
	case key.Matches(press, keys.Incognito) && p.isOverseeing():
		return p.do(menu.NamesAction(p.visit).Do)
	case offered(menu.Rematch):
		return p.openGame(handle.Rematch)
	case offered(menu.Claim):
		return p.change(handle.Claim)
	case offered(menu.Fill):
		return p.change(handle.Fill)
	case offered(menu.Resign) && seen.Gathering:
		return p.ask("Give up your seat?", p.resign)
	case offered(menu.Resign):
		return p.ask("Resign this game?", p.resign)
	}
	return p.commonKey(press)
}

func (p *playView) isOverseeing() bool {
	return p.snap.Seat == game.Nobody && p.visit.Account.Identity().Teacher()
}

func (p *playView) openMap() tea.Cmd {
	if err := match.CheckMap(p.entry.Name); err != nil {
		p.flash = errorMessage(err)
		return nil
	}
	return p.lookAt("map", newMapView)
}

// lookAt opens the review or the map. Unlike a hint they do not sound like help, so it asks first.
func (p *playView) lookAt(what string, open pastView) tea.Cmd {
	isHelp := !p.snap.Ended && !p.snap.Assisted && p.snap.Room == "" && p.snap.Seat != game.Nobody && !p.pupil.state.Locked
	return p.askIfHelp(isHelp, what, func() tea.Cmd { return p.openPast(p.handle.Review, open) })
}

func (p *playView) resign() tea.Cmd {
	handle := p.handle
	return p.await(p, func(ctx context.Context) tea.Msg {
		err := handle.Resign(ctx)
		if err == nil && handle.Snapshot().Seat == game.Nobody {
			return seatGivenUp{}
		}
		return failed{err}
	})
}

func (p *playView) keys(s scene.Scene) []key.Binding {
	switch {
	case p.handingOver():
		return append([]key.Binding{keys.Space}, p.commandKeys()...)
	case p.snap.Playing() && !p.snap.Gathering:
		if p.snap.CanClaim {
			return append(p.commandKeys(), p.picker.Keys(s)...)
		}
		return slices.Concat(p.picker.Keys(s), p.commandKeys())
	}
	return p.commandKeys()
}

// commandKeys puts the way out before the review and the map, which matter less in a narrow window.
func (p *playView) commandKeys() []key.Binding {
	const usualKeys = 6
	first := make([]key.Binding, 0, usualKeys)
	var last []key.Binding
	if next, ok := p.nextKey(); ok {
		first = append(first, next)
	}
	if p.isOverseeing() {
		first = append(first, keys.As(keys.Incognito, menu.NamesAction(p.visit).Label))
	}
	for _, command := range menu.Commands(p.snap) {
		binding := keyFor[command]
		switch {
		case command.IsHelp() && p.pupil.state.Locked:
		case command == menu.Resign && p.snap.Gathering:
			first = append(first, keys.As(binding, "leave"))
		case command == menu.Map, command == menu.Review && !p.snap.Ended:
			last = append(last, binding)
		default:
			first = append(first, binding)
		}
	}
	back := keys.As(keys.Back, "menu")
	if p.snap.Tour.OnTour() || p.snap.Daily != "" || p.snap.IsSet() || p.isOverseeing() { // another view is usually under such a game
		back = keys.Back
	}
	first = append(first, back)
	return append(first, last...)
}
