package plain

import (
	"errors"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
)

// Game is one game being played by lines.
type Game struct {
	*console
	watcher *match.Watcher
	entry   catalog.Entry
	dialect dialect
	snap    match.Snapshot // what the player is answering

	told     int // turns told so far, or -1 before the opening
	lastNews string
	coaching bool
	hints    int // steps given in this position

	changed chan bool // the wait for a room's next change
}

// play is the textbook game loop.
func (c *console) play(watcher *match.Watcher) error {
	g := c.newGame(watcher)
	g.DisplayInfo()
	for !g.Winner().Over() {
		if err := g.DoUserTurn(); err != nil {
			return g.leave(err)
		}
		g.DisplayInfo()
		if err := g.DoComputerTurn(); err != nil {
			return err
		}
		g.DisplayInfo()
		if err := g.awaitOthers(); err != nil {
			return g.leave(err)
		}
	}
	g.announce()
	return nil
}

// Winner is empty until somebody has won; in a draw it is those who share it.
func (g *Game) Winner() game.Winners { return g.watcher.Snapshot().Winners }

// DoUserTurn asks until the game accepts a move. It returns at once if nobody
// at this keyboard has one to make.
func (g *Game) DoUserTurn() error {
	if g.snap = g.watcher.Snapshot(); g.snap.Mover == game.Nobody {
		return nil
	}
	g.DisplayInfo() // in a room, the turn may have come since the last look
	g.beginTurn()
	defer func() { g.secret = false }()
	for {
		move, err := g.PromptUser()
		if errors.Is(err, errInterrupted) {
			return nil
		} else if err != nil {
			return err
		}
		err = g.watcher.Play(g.snap, move)
		g.complain(err)
		if _, illegal := errors.AsType[*game.Refusal](err); !illegal {
			return nil
		}
	}
}

// PromptUser asks the questions that make up one move.
func (g *Game) PromptUser() (game.Move, error) { return g.dialect.ask(g.ask, g.console, g.snap) }

// DoComputerTurn plays for the computer. It returns at once if no computer has a move.
func (g *Game) DoComputerTurn() error {
	if !g.watcher.Snapshot().ComputerDue {
		return nil
	}
	return g.watcher.PlayComputer()
}

// DisplayInfo tells whatever has happened since it last ran, and how the game stands.
func (g *Game) DisplayInfo() {
	snap := g.watcher.Snapshot()
	if g.told < 0 && !snap.Gathering {
		g.say(g.dialect.standing(snap.State, snap.Cast, true)...)
		g.told = len(snap.Turns)
	}
	for ; g.told >= 0 && g.told < len(snap.Turns); g.told++ {
		g.tell(snap.Turns[g.told], snap.Cast, g.dialect)
	}
	if news := newsOf(snap); news != g.lastNews {
		if g.lastNews = news; news != "" {
			g.say(news)
		}
	}
}
