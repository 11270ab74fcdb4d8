package class

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/model"
)

// Mark is how one pupil has done at one task. For a game it is about their best try: the best result, then one with no help, then the latest.
type Mark struct {
	Player model.PlayerID   `json:"player"`
	Name   string           `json:"name"`
	Task   model.TaskNumber `json:"task"`
	Status Status           `json:"status"`
	Tries  int              `json:"tries"`
	// Chances counts the turns on which some moves were better than others, or a lesson's questions, and Found those that were got right.
	Found    int  `json:"found"`
	Chances  int  `json:"chances"`
	Assisted bool `json:"assisted"`
	// Game is 0 for a lesson, and for a game that was not begun.
	Game  model.GameID `json:"game_id"`
	Title string       `json:"title"`
	// Late means that it was finished after the day on which it was due.
	Late bool `json:"late"`
}

// Brief is a mark in a few words: "won 3/4".
func (m Mark) Brief() string {
	brief := string(m.Status)
	if m.Chances > 0 {
		brief += fmt.Sprintf(" %d/%d", m.Found, m.Chances)
	}
	if m.Assisted {
		brief += " helped"
	}
	if m.Late {
		brief += " late"
	}
	return brief
}

// MarkSheet is marks as a spreadsheet has them, with the keys of their JSON as the headings.
func MarkSheet(marks []Mark) [][]string {
	rows := [][]string{{"player", "name", "task", "status", "tries", "found", "chances", "assisted", "game_id", "title", "late"}}
	for _, m := range marks {
		rows = append(rows, []string{
			fmt.Sprint(m.Player), m.Name, fmt.Sprint(m.Task), string(m.Status), strconv.Itoa(m.Tries), strconv.Itoa(m.Found),
			strconv.Itoa(m.Chances), strconv.FormatBool(m.Assisted), fmt.Sprint(m.Game), m.Title, strconv.FormatBool(m.Late),
		})
	}
	return rows
}

// Marks has a row for every pupil and task, by pupil. They are worked out from what is stored.
func (d *Desk) Marks(ctx context.Context) ([]Mark, error) {
	class, err := d.Class(ctx)
	if err != nil {
		return nil, err
	}
	seats, err := d.school.store.SetSeats(ctx, d.class)
	if err != nil {
		return nil, err
	}
	type entry struct {
		player model.PlayerID
		task   model.TaskNumber
	}
	tries := map[entry][]model.SetSeat{}
	for _, seat := range seats {
		key := entry{seat.Player, seat.Task}
		tries[key] = append(tries[key], seat)
	}
	marks := []Mark{}
	for _, member := range class.Pupils() {
		for _, task := range Tasks(&class) {
			mark, finished := lessonMark(member.Work[task.Number])
			if task.Game != nil {
				mark, finished, err = d.gameMark(ctx, tries[entry{member.ID, task.Number}])
			}
			if err != nil {
				return nil, err
			}
			mark.Player = member.ID
			mark.Name = member.Name
			mark.Task = task.Number
			mark.Title = Title(task)
			mark.Late = mark.Status.Finished() && task.Due != "" && model.DateOf(finished.Local()) > task.Due
			marks = append(marks, mark)
		}
	}
	return marks, nil
}

func lessonMark(work model.LessonWork) (mark Mark, finished time.Time) {
	return Mark{Status: lessonStatus(work), Tries: work.Tries, Found: work.Found, Chances: work.Chances}, work.Passed
}

// gameMark also returns when the first try was finished, as going on to do better must not make homework late.
func (d *Desk) gameMark(ctx context.Context, tries []model.SetSeat) (mark Mark, finished time.Time, err error) {
	if len(tries) == 0 {
		return Mark{Status: NotStarted}, finished, nil
	}
	best := tries[0]
	for _, try := range tries {
		if Status(try.Status).beats(Status(best.Status)) || try.Status == best.Status && (best.Assisted || !try.Assisted) {
			best = try
		}
		if finished.IsZero() && try.Ended {
			finished = try.Updated
		}
	}
	g, err := d.school.games.Game(ctx, best.Game)
	if err != nil {
		return mark, finished, err
	}
	var choices review.Choices
	err = d.school.games.Search(ctx, func() {
		for _, turn := range g.Turns {
			choices = choices.With(turn, best.Seat)
		}
	})
	return Mark{
		Status:   Status(best.Status),
		Tries:    len(tries),
		Found:    choices.Found,
		Chances:  choices.Chances,
		Assisted: best.Assisted,
		Game:     best.Game,
	}, finished, err
}
