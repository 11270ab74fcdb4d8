package ui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
)

// A move is animated for 0.28 s.
const (
	frames    = 7
	frameTime = 40 * time.Millisecond
)

// play is a live game. It shows the watcher's latest snapshot, so it changes
// only after the game has accepted a move and the store has saved it.
type play struct {
	*app
	watcher *match.Watcher
	entry   catalog.Entry
	snap    match.Snapshot
	picker  picker
	coach   coach
	note    message

	framesLeft int
	animation  int  // counts animations, so that a skipped one's tick is known
	thinking   bool // a computer's move has been asked for
	listening  bool // to a room
	// holder has the keyboard, in a game whose picks are hidden from the next person.
	holder    game.Seat
	resigning bool
	career    catalog.Career
}

type (
	tick          struct{ animation int }
	computerMoved struct{ err error }
	roomChanged   struct{}
)

func newPlay(a *app, watcher *match.Watcher) *play {
	snap := watcher.Snapshot()
	name := snap.Setup.Game()
	return &play{app: a, watcher: watcher, entry: catalog.Find(name), snap: snap, picker: picker{board: boards[name](a)}, holder: game.Nobody}
}

func (p *play) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case closed:
		p.watcher.Close()
		return nil
	case tick:
		return p.nextFrame(msg)
	case computerMoved:
		if p.thinking = msg.err != nil; p.thinking { // do not ask again
			p.note = complaint(msg.err)
		}
	case roomChanged:
		p.listening = false
	case answer[verdict]:
		p.hear(msg)
	case tea.KeyPressMsg, tea.PasteMsg:
		p.framesLeft = 0
		cmd := p.input(msg)
		return tea.Batch(cmd, p.catchUp())
	}
	return p.catchUp()
}

// catchUp takes a new snapshot and asks for whatever it calls for.
func (p *play) catchUp() tea.Cmd {
	was := p.snap
	p.snap = p.watcher.Snapshot()
	var animate tea.Cmd
	if len(p.snap.Turns) > len(was.Turns) && p.mayAnimate() {
		p.framesLeft, p.animation = frames, p.animation+1
		animate = p.tick()
	}
	if p.snap.Position != was.Position || p.snap.Mover != was.Mover {
		p.coach.forget()
		p.holder = game.Nobody
		p.offerLegalMove()
		if p.note.tone != trouble {
			p.note = message{}
		}
	}
	if p.snap.Stage != 0 && p.snap.Over() && !was.Over() {
		p.career = p.session.Profile().Career
	}
	return tea.Batch(animate, p.askComputer(), p.listen(), p.consult())
}

// offerLegalMove takes the cursor off an action that the last turn has used up.
func (p *play) offerLegalMove() {
	s, legal := p.scene(), p.snap.State.Moves(p.snap.Mover)
	if move, _ := p.picker.read(s, ""); len(legal) > 0 && !slices.Contains(legal, move) {
		p.picker.point(s, legal[0])
	}
}

func (p *play) tick() tea.Cmd {
	next := reply{p, tick{p.animation}}
	return tea.Tick(frameTime, func(time.Time) tea.Msg { return next })
}

func (p *play) nextFrame(t tick) tea.Cmd {
	if t.animation != p.animation || p.framesLeft == 0 {
		return nil
	}
	if p.framesLeft--; p.framesLeft > 0 {
		return p.tick()
	}
	return p.askComputer()
}

// askComputer lets the last move's animation finish first, so that both are seen.
func (p *play) askComputer() tea.Cmd {
	if !p.snap.ComputerDue || p.thinking || p.framesLeft > 0 {
		return nil
	}
	p.thinking = true
	return later(p, func() tea.Msg { return computerMoved{p.watcher.PlayComputer()} })
}

func (p *play) listen() tea.Cmd {
	if p.snap.Room == "" || p.listening {
		return nil
	}
	p.listening = true
	return later(p, func() tea.Msg {
		if p.watcher.Wait() {
			return roomChanged{}
		}
		return nil
	})
}

// handingOver reports whether the next person at this keyboard has yet to take it.
func (p *play) handingOver() bool {
	return p.entry.Secret && p.snap.Cast.You == game.Nobody && p.snap.Mover != game.Nobody && p.holder != p.snap.Mover
}

func (p *play) input(msg tea.Msg) tea.Cmd {
	p.note = message{}
	choosing := p.snap.Seat != game.Nobody && !p.snap.Over() && !p.snap.Gathering && !p.handingOver() && !p.resigning
	if choosing && p.picker.take(p.scene(), msg) {
		return nil
	}
	key, ok := msg.(tea.KeyPressMsg)
	switch {
	case !ok:
	case p.resigning:
		return p.confirmResign(key.String())
	case key.String() == "space" && p.handingOver():
		p.holder = p.snap.Mover
	case key.String() == "enter":
		if choosing && p.snap.Mover != game.Nobody && !key.IsRepeat {
			p.move()
		}
	default:
		return p.command(key.String())
	}
	return nil
}

func (p *play) move() {
	move, err := p.picker.submit(p.scene())
	if err == nil {
		err = p.watcher.Play(p.snap, move)
	}
	if p.note = complaint(err); err == nil && p.entry.Secret && p.snap.Cast.You == game.Nobody {
		p.picker.board = boards[p.entry.Name](p.app) // the cursor would give the pick away
	}
}

func (p *play) command(pressed string) tea.Cmd {
	switch {
	case pressed == "t" && p.snap.Mover != game.Nobody && !p.handingOver():
		p.askHint()
	case pressed == "c" && !p.snap.Over():
		p.toggleCoach()
	case pressed == "u":
		p.note = complaint(p.watcher.Undo(p.snap))
	case pressed == "v", pressed == "m":
		return p.study(pressed == "m")
	case pressed == "r" && p.snap.Over():
		watcher, err := p.watcher.Rematch()
		return p.play(watcher, err, &p.note)
	case pressed == "n" && p.nextBeach():
		watcher, err := p.session.StartStage(p.snap.Stage + 1)
		return p.play(watcher, err, &p.note)
	case p.snap.Room != "":
		return p.roomCommand(pressed)
	default:
		return p.everywhere(pressed)
	}
	return nil
}

func (p *play) nextBeach() bool {
	return p.snap.Stage != 0 && p.snap.Over() && p.snap.Stage < p.career.Furthest()
}
