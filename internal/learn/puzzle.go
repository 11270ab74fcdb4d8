package learn

import (
	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
)

// Puzzle is one player's attempt at a position: of Subtract a Square, to be won to
// the last marble, or of Sandcastles, in which one tool is clearly best.
type Puzzle struct {
	// Grade is 0 for a puzzle of Sandcastles, and for a mistake.
	Grade int
	// Date is set for a daily puzzle, and Tried too if its one scored try came before this.
	Date  model.Date
	Tried model.Try
	// Mistake is set for a position from one of the player's own games.
	Mistake model.Mistake

	learner Learner
	start   game.State
	dice    *game.Dice
	task    task
	hints   review.HintSteps
	// spoiled means that there has been a hint or a wrong move, so a solve no longer counts.
	spoiled bool
}

func newPuzzle(learner Learner, start game.State) *Puzzle {
	p := &Puzzle{learner: learner, start: start, dice: model.NewSeed().Dice(0, 0, game.ForPick)}
	p.Retry()
	return p
}

// Retry goes back to the start.
func (p *Puzzle) Retry() {
	p.hints = review.HintSteps{}
	p.spoiled = p.task != nil
	switch start := p.start.(type) {
	case marbles.State:
		d := newDuel(marbles.Setup{Heaps: start.Heaps(), Last: start.Ending()}, 0, p.dice)
		d.byValues = p.learner.Profile().Learning.Lessons["values"].Done
		if start.Ending() == marbles.LastLoses {
			d.Prompt = "Find the move that wins, and then win to the last marble."
		}
		p.task = d
	case castle.State:
		p.task = newPicking(start, p.dice)
	}
}

// View is the puzzle as it stands.
func (p *Puzzle) View() View { return *p.task.view() }

// Hint returns the next step of advice. How is the way to ask for another.
func (p *Puzzle) Hint(how string) game.Hint {
	view := p.View()
	refusal := p.learner.CheckStudy("")
	switch {
	case refusal != nil:
		return game.Hint{Text: text.Sentence(refusal.Error())}
	case view.Outcome != Open:
		return game.Hint{Text: "It is too late for a hint. Try again from the start."}
	case len(view.Turns) == 0:
		p.scoreDaily(model.Missed)
	}
	p.spoiled = true
	if pick, isPick := p.task.(*picking); isPick {
		return p.hints.Next(pick.hints, how)
	}
	return p.hints.Next(game.Advise(view.State, view.Seat)[1:], how) // the first step says only that it can be won
}

// Play makes a move. It refuses an illegal one, and any while a teacher does not allow puzzles.
func (p *Puzzle) Play(move game.Move) error {
	if err := p.learner.CheckStudy(""); err != nil {
		return err
	}
	isFirst := len(p.View().Turns) == 0
	missed, err := answer(p.task, Answer{Move: move})
	if err != nil {
		return err
	}
	p.learner.NoteAnswer(missed)
	p.hints = review.HintSteps{}
	view := p.task.view()
	right := view.Outcome == Open || view.Outcome == Right
	switch {
	case isFirst && right:
		p.scoreDaily(model.Solved)
	case isFirst:
		p.scoreDaily(model.Missed)
	}
	if view.Outcome == Open {
		view.Prompt = "Right so far. Your move."
	}
	if view.Outcome == Right && !p.spoiled {
		p.countSolve()
	}
	return nil
}

// TryFirstMove is for plain mode's released puzzle, which takes one right move and
// asks nothing more. It says why a legal move is wrong or, for the right one, how the game would end.
func (p *Puzzle) TryFirstMove(move game.Move) (said []string, solved bool) {
	if err := p.learner.CheckStudy(""); err != nil {
		return []string{text.Sentence(err.Error())}, false
	}
	start, _ := p.start.(marbles.State)
	advice := game.Advise(start, 0)
	right := advice[len(advice)-1]
	if move != right.Move {
		p.spoiled = true
		p.scoreDaily(model.Missed)
		take, _ := marbles.ParseMove(move)
		return []string{"Not that one. " + start.Refute(take)}, false
	}
	said = []string{right.Text, "Played to the last marble, it could go:"}
	for view := p.View(); view.Outcome == Open; view = p.View() {
		if err := p.Play(game.Rate(view.State, 0).Best().Move); err != nil {
			break // a teacher has just locked the puzzles
		}
	}
	for _, turn := range p.View().Turns {
		said = append(said, turn.After.Story(p.View().Cast())...)
	}
	return said, true
}

// countSolve leads to harder puzzles, or mends a mistake. A daily does neither.
func (p *Puzzle) countSolve() {
	switch {
	case p.Mistake.Game != 0:
		p.Mistake.Mended = true
		p.learner.AddLearning(model.Learning{Mistakes: []model.Mistake{p.Mistake}})
	case p.Date == "":
		p.learner.AddPuzzles(model.Puzzles{Solved: 1})
	}
}

// scoreDaily keeps a daily's first try, and nothing after it. Only a solve keeps the streak going.
func (p *Puzzle) scoreDaily(try model.Try) {
	profile := p.learner.Profile()
	if p.Date == "" || profile.Day(p.Date).Puzzle != "" {
		return
	}
	p.learner.AddDay(model.Day{Date: p.Date, Puzzle: try})
	if try == model.Solved {
		p.learner.AddPuzzles(model.Puzzles{Daily: string(p.Date), Run: profile.Puzzles.Streak(p.Date.Noon()) + 1})
	}
}

// Source says where the puzzle comes from, for a header.
func (p *Puzzle) Source() string {
	switch {
	case p.Date != "":
		return string(p.Date)
	case p.Mistake.Game != 0:
		return "from a game of yours"
	case p.Grade == 0:
		return "Sandcastles"
	}
	return gradeWords(p.Grade)
}

// TriedWords says that a daily has had its scored try, or nothing if it has not.
func (p *Puzzle) TriedWords() string {
	switch p.Tried {
	case model.Solved:
		return "You have solved this one already."
	case model.Missed:
		return "You have had your scored try at this one, so this is for practice."
	}
	return ""
}
