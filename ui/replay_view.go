package ui

import (
	"context"
	"errors"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// replayView steps through a game. When graded it is the review, and each step
// shows the pick about to be made against what else there was.
type replayView struct {
	*app
	past   review.Game
	board  board.Board
	graded bool
	// report is nil until the grades are in.
	report  *review.Report
	refusal error
	// step is the number of turns played.
	step int
}

type gradesFound struct {
	report review.Report
	err    error
}

func newReplayView(a *app, past review.Game) view {
	return &replayView{app: a, past: past, board: board.New(past.Setup.Game())}
}

func newReviewView(a *app, past review.Game) view {
	return &replayView{app: a, past: past, board: board.New(past.Setup.Game()), graded: true}
}

func (r *replayView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		if r.graded && r.report == nil {
			return r.grade()
		}
	case gradesFound:
		r.refusal = msg.err
		if msg.err == nil {
			r.report = &msg.report
			r.goTo(max(r.report.TurningPoint(), r.step))
		}
	case rowClicked:
		r.goTo(msg.row)
	case tea.KeyPressMsg:
		return r.press(msg)
	}
	return nil
}

func (r *replayView) grade() tea.Cmd {
	games := r.visit.Games
	past := r.past
	return r.background(r, func(ctx context.Context) tea.Msg {
		report, err := games.Grade(ctx, past)
		return gradesFound{report, err}
	})
}

func (r *replayView) press(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, keys.Arrows):
		dx, dy := keys.Direction(press)
		r.goTo(r.step + dx + dy)
	case key.Matches(press, keys.Space, keys.Enter):
		r.goTo(r.step + 1)
	case key.Matches(press, keys.First):
		r.goTo(0)
	case key.Matches(press, keys.Last):
		r.goTo(len(r.past.Turns))
	case key.Matches(press, keys.WorstMove) && r.hasSlip():
		r.goTo(r.report.TurningPoint())
	case key.Matches(press, keys.Map) && r.hasMap():
		return r.push(newMapView(r.app, r.past))
	case key.Matches(press, keys.Review) && !r.graded:
		return r.openOwnReview()
	case key.Matches(press, keys.Lesson):
		if lesson, taught := r.lesson(); taught {
			return r.push(newLessonView(r.app, lesson))
		}
	case key.Matches(press, keys.TryAgain) && r.graded:
		return r.tryAgain()
	default:
		return r.commonKey(press)
	}
	return nil
}

// openOwnReview asks History for a game that is there, as only that can mark it as assisted.
func (r *replayView) openOwnReview() tea.Cmd {
	if r.past.ID == 0 {
		return r.push(newReviewView(r.app, r.past))
	}
	return r.askIfHelp(r.past.ReviewIsHelp, "review", func() tea.Cmd { return r.openReview(r.past.ID) })
}

func (r *replayView) tryAgain() tea.Cmd {
	if r.past.ID == 0 || len(r.past.Turns) == 0 {
		r.flash = errorMessage(errors.New("only a game in your history can be tried again"))
		return nil
	}
	games := r.visit.Games
	id := r.past.ID
	turn := min(r.step, len(r.past.Turns)-1)
	return r.openGame(func(ctx context.Context) (*match.Handle, error) { return games.TryAgain(ctx, id, turn) })
}

func (r *replayView) goTo(step int) {
	r.step = draw.Clamp(step, 0, len(r.past.Turns))
	if r.showsGrade() {
		r.board.Point(r.scene(), r.report.Grades[r.step].Played.Move)
	}
}

// lesson is the one that teaches the mistake on show, if it is the reader's own.
func (r *replayView) lesson() (learn.Lesson, bool) {
	if !r.showsGrade() || !r.report.Slip(r.step) || r.report.Grades[r.step].Seat != r.past.Seat {
		return learn.Lesson{}, false
	}
	return learn.LessonFor(r.past.Turns[r.step].Before)
}

func (r *replayView) hasSlip() bool    { return r.report != nil && r.report.TurningPoint() >= 0 }
func (r *replayView) hasMap() bool     { return r.graded && match.CheckMap(r.past.Setup.Game()) == nil }
func (r *replayView) atEnd() bool      { return r.step == len(r.past.Turns) }
func (r *replayView) showsGrade() bool { return r.report != nil && !r.atEnd() }
