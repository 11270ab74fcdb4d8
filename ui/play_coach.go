package ui

import (
	"context"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
)

// coach is the help that has been asked for in the current position.
type coach struct {
	// on means that every move is rated, in every position.
	on           bool
	ratingsAsked bool
	review.Coaching

	// hintsOwed counts the presses of the hint key that have not been answered yet.
	hintsOwed  int
	hintsAsked bool
	hints      []game.Hint
	steps      review.HintSteps
}

func (c *coach) forgetPosition() { *c = coach{on: c.on} }

// subject is the position that a search is about.
type subject struct {
	position match.Position
	mover    game.Seat
}

func subjectOf(snap match.Snapshot) subject { return subject{snap.Position, snap.Mover} }

type (
	// helpAllowed means that the game is now marked as assisted.
	helpAllowed struct{ command menu.Command }
	hintsFound  struct {
		subject subject
		hints   []game.Hint
		err     error
	}
	ratingsFound struct {
		subject  subject
		coaching review.Coaching
		err      error
	}
)

// askForHelp awaits only the game's permission. The search that follows holds up no key.
func (p *playView) askForHelp(command menu.Command) tea.Cmd {
	handle := p.handle
	return p.await(p, func(ctx context.Context) tea.Msg {
		if err := handle.Assist(ctx); err != nil {
			return failed{err}
		}
		return helpAllowed{command}
	})
}

func (p *playView) toggleCoach() tea.Cmd {
	if !p.coach.on {
		return p.askForHelp(menu.Coach)
	}
	p.setCoach(false)
	return nil
}

func (p *playView) setCoach(on bool) {
	p.coach.on = on
	p.note = message{menu.CoachNotice(on, p.snap.State), draw.Advice}
}

// askCoach starts the searches that a hint or the coach is waiting for.
func (p *playView) askCoach() tea.Cmd {
	handle := p.handle
	seen := p.snap
	if seen.Mover == game.Nobody {
		return nil
	}
	var cmds []tea.Cmd
	if p.coach.on && !p.coach.ratingsAsked {
		p.coach.ratingsAsked = true
		cmds = append(cmds, p.background(p, func(ctx context.Context) tea.Msg {
			coaching, err := handle.Coach(ctx, seen)
			return ratingsFound{subjectOf(seen), coaching, err}
		}))
	}
	if p.coach.hintsOwed > 0 && !p.coach.hintsAsked {
		p.coach.hintsAsked = true
		cmds = append(cmds, p.background(p, func(ctx context.Context) tea.Msg {
			hints, err := handle.Hints(ctx, seen)
			return hintsFound{subjectOf(seen), hints, err}
		}))
	}
	return tea.Batch(cmds...)
}

func (p *playView) updateCoach(msg tea.Msg) {
	switch msg := msg.(type) {
	case helpAllowed:
		if msg.command == menu.Coach {
			p.setCoach(true)
		} else {
			p.coach.hintsOwed++
		}
	case hintsFound:
		if p.acceptAnswer(msg.subject, msg.err) {
			p.coach.hints = msg.hints
		}
	case ratingsFound:
		if p.acceptAnswer(msg.subject, msg.err) {
			p.coach.Coaching = msg.coaching
		}
	}
	for p.coach.hints != nil && p.coach.hintsOwed > 0 {
		p.coach.hintsOwed--
		p.note = p.picker.showHint(p.position(), p.coach.steps.Next(p.coach.hints, moreHints))
	}
}

// acceptAnswer reports whether a search succeeded and is still of use. A refusal turns the coach off.
func (p *playView) acceptAnswer(asked subject, err error) bool {
	if err != nil {
		p.coach = coach{}
		p.flash = errorMessage(err)
	}
	return err == nil && asked == subjectOf(p.snap)
}

// reason is what the coach has to say about the move under the cursor, or nothing.
func (p *playView) reason(s scene.Scene) string {
	if s.Ratings == nil || s.Unplayed > 0 {
		return ""
	}
	move, _ := p.picker.Read(s, s.Typed)
	return p.coach.Reasons[move]
}
