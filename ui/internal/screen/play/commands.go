package play

import (
	"context"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/ui/internal/keys"
	"github.com/recess/recess/ui/internal/view"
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

// commands adds the game's commands to some actions. The way out comes before the review and the map, which matter less in a narrow window.
func (p *playScreen) commands(actions []view.Action) []view.Action {
	offered := menu.Commands(p.snap)
	locked := p.helpLocked()
	if next, exists := p.nextAction(); exists {
		actions = append(actions, next)
	}
	if p.snap.Overseen {
		names := p.Menus.NamesAction()
		actions = append(actions, view.Gives(keys.As(keys.Incognito, names.Label), view.Do{Action: names.Do}))
	}
	var last []view.Action
	for _, command := range offered {
		action := p.actionFor(command).ListedIf(!command.IsHelp() || !locked)
		if command == menu.Map || command == menu.Review && !p.snap.Ended {
			last = append(last, action)
		} else {
			actions = append(actions, action)
		}
	}
	back := keys.As(keys.Back, "menu")
	if p.snap.Tour.OnTour() || p.snap.Daily != "" || p.snap.IsSet() || p.snap.Overseen { // another screen is usually under such a game
		back = keys.Back
	}
	actions = append(actions, view.Names(back))
	actions = append(actions, last...)
	// Help that is not on offer still has its key, so that the game can say why it refuses.
	for _, command := range [...]menu.Command{menu.Hint, menu.Coach, menu.Undo, menu.Review, menu.Map} {
		if !slices.Contains(offered, command) {
			actions = append(actions, p.actionFor(command).Unlisted())
		}
	}
	return actions
}

func (p *playScreen) actionFor(command menu.Command) view.Action {
	binding := keyFor[command]
	if command == menu.Resign && p.snap.Gathering {
		binding = keys.As(binding, "leave")
	}
	return view.Action{Binding: binding, Do: func(tea.KeyPressMsg) view.Command { return p.doOrAsk(command) }}
}

// doOrAsk asks before the first piece of help in a game whose score has only one try.
func (p *playScreen) doOrAsk(command menu.Command) view.Command {
	isHelp := command == menu.Hint || command == menu.Coach || command == menu.Undo
	cost := p.Menus.CostOfHelp(p.snap, command)
	if !isHelp || cost == "" || p.helpLocked() {
		return p.do(command)
	}
	return view.Ask{Question: cost + " Use " + string(command) + "?", Yes: func() view.Command { return p.do(command) }}
}

func (p *playScreen) do(command menu.Command) view.Command {
	handle := p.handle
	seen := p.snap
	switch {
	case command == menu.Hint && seen.Mover != game.Nobody && !p.handingOver():
		return p.askForHelp(menu.Hint)
	case command == menu.Coach && !seen.Ended:
		return p.toggleCoach()
	case command == menu.Undo:
		return change(func(ctx context.Context) error { return handle.Undo(ctx, seen) })
	case command == menu.Review:
		return p.lookAt("review", route.Review)
	case command == menu.Map:
		return p.openMap()
	case command == menu.Rematch:
		return view.Play(handle.Rematch)
	case command == menu.Claim:
		return change(handle.Claim)
	case command == menu.Fill:
		return change(handle.Fill)
	case command == menu.Resign && seen.Gathering:
		return view.Ask{Question: "Give up your seat?", Yes: p.resign}
	case command == menu.Resign:
		return view.Ask{Question: "Resign this game?", Yes: p.resign}
	}
	return nil
}

func (p *playScreen) openMap() view.Command {
	if err := match.CheckMap(p.entry.Name); err != nil {
		return view.Fail(err)
	}
	return p.lookAt("map", route.Map)
}

// lookAt opens the review or the map. Unlike a hint they do not sound like help, so it asks first.
func (p *playScreen) lookAt(what string, place route.Route) view.Command {
	handle := p.handle
	open := func(ctx context.Context) (menu.Outcome, error) {
		past, err := handle.Review(ctx)
		return menu.Opens(route.ToPast(place, past), err)
	}
	isHelp := !p.snap.Ended && !p.snap.Assisted && p.snap.Room == "" && p.snap.Seat != game.Nobody && !p.helpLocked()
	return view.AskIfHelp(isHelp, p.snap.Task, what, view.Do{Action: open})
}

func (p *playScreen) resign() view.Command {
	handle := p.handle
	return view.Await(func(ctx context.Context) tea.Msg {
		err := handle.Resign(ctx)
		if err == nil && handle.Snapshot().Seat == game.Nobody {
			return view.Back{}
		}
		return changeMade{err}
	})
}
