package class

import (
	"fmt"
	"time"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/model"
)

// gameTask is a game against a computer, dealt once for the whole class.
type gameTask struct{}

const gameKind model.TaskKind = "game"

// GameTask returns the task of playing a planned game. With a due date it is homework.
func GameTask(plan catalog.Plan, due model.Date) (model.Task, error) {
	set, err := plan.Set()
	return model.Task{Kind: gameKind, Game: &set, Due: due}, err
}

func (gameTask) Name() model.TaskKind { return gameKind }

func (gameTask) Title(task model.Task) string {
	return fmt.Sprintf("%s, against %s", catalog.DescribeSet(*task.Game), catalog.OpponentAt(task.Game.Level).Name)
}

func (gameTask) Status(work Work) Status { return work.Best }

// Mark marks the best try: the best result, then one with no help, then the latest. The time is
// that of the first try to be finished, because going on to do better must not make homework late.
func (gameTask) Mark(work Work) (mark Mark, finished time.Time) {
	if len(work.Tries) == 0 {
		return Mark{Status: NotStarted}, finished
	}
	best := work.Tries[0]
	for _, try := range work.Tries {
		if Status(try.Status).beats(Status(best.Status)) || try.Status == best.Status && (best.Assisted || !try.Assisted) {
			best = try
		}
		if finished.IsZero() && try.Ended {
			finished = try.Updated
		}
	}
	mark = Mark{Status: Status(best.Status), Tries: len(work.Tries), Assisted: best.Assisted, Game: best.Game, Ungraded: true}
	if best.Grade != nil {
		mark.setGrade(*best.Grade)
	}
	return mark, finished
}
