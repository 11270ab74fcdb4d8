package ui

import (
	"context"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/player/tour"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
)

// playView is a live game. It shows its handle's latest snapshot, so it changes
// only after the rules have accepted a move and the disk has had its chance to take it.
type playView struct {
	*app
	handle *match.Handle
	entry  catalog.Entry
	snap   match.Snapshot
	picker picker
	coach  coach
	// note is the coach's last word. It goes with the next key or the next position.
	note message

	// about is the game's help.
	about []string
	// isNewcomer means that the player has never won a game of this kind.
	isNewcomer bool
	// lives are those of the tour that is waiting for this game, if one is.
	lives string

	animation animation
	// rivals are the computer before and after the last turn, as it must not remark on one that is still being staged.
	rivalBefore, rivalAfter *scene.Rival
	// computerAsked means that a computer's move has been asked for, and has not come.
	computerAsked bool
	watching      watch
	isWatching    bool
	// followed means that a spectator has been sent on to the rematch.
	followed bool

	// keyboardWith is who has the keyboard, where picks are hidden from the next person at it.
	keyboardWith game.Seat
	// hasMoved means that enter has made a move in this view, so one that repeats may be the same press.
	hasMoved bool
	// card is empty until the game has ended and been graded.
	card menu.Card
}

type (
	computerMoved struct{}
	gameChanged   struct{}
	seatGivenUp   struct{}
)

func newPlayView(a *app, handle *match.Handle) *playView {
	snap := handle.Snapshot()
	name := snap.Setup.Game()
	profile := a.visit.Account.Profile()
	wonOffLadder := name == catalog.CareerGame && profile.Career.Beaten > 0 || snap.Tour.Beach > 1
	p := &playView{
		app:          a,
		handle:       handle,
		entry:        catalog.Find(name),
		snap:         snap,
		picker:       picker{Board: board.New(name)},
		about:        slices.Concat(catalog.RulesOf(snap.Setup), snap.Habits(), []string{aboutPlaying}),
		isNewcomer:   profile.Ladder.In(name) == 0 && !wonOffLadder,
		keyboardWith: game.Nobody,
	}
	if profile.Tours.Latest.Awaits(snap.Tour) {
		p.lives = tour.Of(profile.Tours.Latest).LivesLeft()
	}
	p.rivalAfter = p.rival()
	return p
}

func (p *playView) update(msg tea.Msg) tea.Cmd {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case closed:
		p.leftUnfinished = p.snap.Playing() && (len(p.snap.Turns) > 0 || p.snap.Room != "")
		p.watching.stop()
		p.handle.Close()
		return nil
	case seatGivenUp:
		return p.back()
	case tick:
		return p.nextFrame(msg)
	case computerMoved:
		p.computerAsked = false
	case gameChanged:
		p.isWatching = false
	case cardMade:
		p.card = msg.card
	case helpAllowed, hintsFound, ratingsFound:
		p.updateCoach(msg)
	case tea.KeyPressMsg, tea.PasteMsg, moveClicked, nothingClicked:
		p.animation.skip()
		cmd = p.input(msg)
	}
	if !slices.Contains(p.views, view(p)) { // the key has left the game
		return cmd
	}
	return tea.Batch(cmd, p.catchUp())
}

// catchUp takes a new snapshot, and starts whatever it calls for.
func (p *playView) catchUp() tea.Cmd {
	was := p.snap
	p.snap = p.handle.Snapshot()
	var cmds []tea.Cmd
	if len(p.snap.Turns) > len(was.Turns) {
		cmds = append(cmds, p.stageTurn())
	} else if len(p.snap.Turns) < len(was.Turns) {
		p.animation.skip()
	}
	if p.snap.Position != was.Position || p.snap.Gathering != was.Gathering {
		p.rivalBefore = p.rivalAfter
		p.rivalAfter = p.rival()
	}
	if p.snap.Position != was.Position || p.snap.Mover != was.Mover {
		p.beginPosition()
	}
	if p.snap.Ended && !was.Ended {
		cmds = append(cmds, p.makeCard())
	}
	if p.snap.Copied && !was.Copied {
		p.flash = message{match.CopyNews, draw.Advice}
	}
	cmds = append(cmds, p.askComputer(), p.watchGame(), p.askCoach(), p.followRematch())
	return tea.Batch(cmds...)
}

// beginPosition forgets whatever was about the last position.
func (p *playView) beginPosition() {
	p.coach.forgetPosition()
	p.note = message{}
	p.keyboardWith = game.Nobody
	if p.hidesPicks() {
		p.picker.Board = board.New(p.entry.Name) // the cursor would give the last pick away
	}
	// The last turn may have used up the action under the cursor.
	s := p.position()
	legal := p.snap.State.Moves(p.snap.Mover)
	move, _ := p.picker.Read(s, "")
	if len(legal) > 0 && !slices.Contains(legal, move) {
		p.picker.Point(s, legal[0])
	}
}

// askComputer lets the last move's animation finish first, so that both moves are seen.
// After a failure it does not ask again.
func (p *playView) askComputer() tea.Cmd {
	if !p.snap.ComputerDue || p.computerAsked || p.animation.staging() {
		return nil
	}
	p.computerAsked = true
	handle := p.handle
	return p.background(p, func(ctx context.Context) tea.Msg {
		if err := handle.PlayComputer(ctx); err != nil {
			return failed{err}
		}
		return computerMoved{}
	})
}

// watchGame waits for a change that no key here causes: another player's, or the disk coming back.
func (p *playView) watchGame() tea.Cmd {
	if p.isWatching || (p.snap.Room == "" && p.snap.Seat != game.Nobody && p.snap.Unsaved == nil) {
		return nil
	}
	p.isWatching = true
	return p.watching.start(p.app, p, signalled(p.handle.Changed(), gameChanged{}))
}

// followRematch takes a spectator along when the players begin again.
func (p *playView) followRematch() tea.Cmd {
	if p.snap.Seat != game.Nobody || p.snap.Rematch != match.RematchBegun || p.followed || p.top() != view(p) {
		return nil
	}
	p.followed = true
	return p.openGame(p.handle.Rematch)
}

// hidesPicks reports whether people at this keyboard must not see each other's picks.
func (p *playView) hidesPicks() bool { return p.entry.Secret && p.snap.SharedKeyboard }

// handingOver reports whether the next person at this keyboard has yet to take it.
func (p *playView) handingOver() bool {
	return p.hidesPicks() && p.snap.Mover != game.Nobody && p.keyboardWith != p.snap.Mover
}
