package class

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/recess/recess/internal/model"
)

// Mark is how one pupil has done at one task.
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
	// Ungraded means that Found and Chances have not been worked out yet.
	Ungraded bool `json:"-"`
}

func (m *Mark) setGrade(grade model.Grade) {
	m.Found = grade.Found
	m.Chances = grade.Chances
	m.Ungraded = false
}

// Brief is a mark in a few words: "won 3/4".
func (m Mark) Brief() string {
	brief := string(m.Status)
	if m.Ungraded {
		brief += " …"
	}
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

// Marks has a row for every pupil and task, by pupil.
func (d *Desk) Marks(ctx context.Context) ([]Mark, error) {
	return d.MarksWithin(ctx, math.MaxInt64)
}

// MarksWithin is [Desk.Marks] for a screen, which cannot wait long. A try is graded when it
// ends, so only unfinished tries and tries from an earlier release are graded here.
// When the time runs out, the remaining tries are left for the next call to grade.
func (d *Desk) MarksWithin(ctx context.Context, patience time.Duration) ([]Mark, error) {
	marks, err := d.storedMarks(ctx)
	began := time.Now()
	var grades []model.Grade
	for i := 0; i < len(marks) && err == nil && time.Since(began) < patience; i++ {
		if !marks[i].Ungraded {
			continue
		}
		var grade model.Grade
		grade, err = d.school.grade(ctx, marks[i].Game)
		marks[i].setGrade(grade)
		grades = append(grades, grade)
	}
	if err != nil {
		return nil, err
	}
	d.school.saveGrades(ctx, grades...)
	return marks, nil
}

func (d *Desk) storedMarks(ctx context.Context) ([]Mark, error) {
	if err := d.checkAsker(); err != nil {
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
	err = d.in(func(room *classroom) {
		tasks := Tasks(&room.class)
		titles := make([]string, len(tasks))
		for i, task := range tasks {
			titles[i] = Title(task)
		}
		for _, member := range room.class.Pupils() {
			for i, task := range tasks {
				work := room.pupil(member.Identity).safeWork(task.Number)
				work.Tries = tries[entry{member.ID, task.Number}]
				marks = append(marks, markOf(member, task, titles[i], work))
			}
		}
	})
	return marks, err
}

func markOf(member model.Member, task model.Task, title string, work Work) Mark {
	mark, finished := KindOf(task).Mark(work)
	mark.Player = member.ID
	mark.Name = member.Name
	mark.Task = task.Number
	mark.Title = title
	mark.Late = mark.Status.Finished() && task.Due != "" && model.DateOf(finished.Local()) > task.Due
	return mark
}
