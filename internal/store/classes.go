package store

import (
	"context"
	"encoding/json"
	"time"

	"github.com/recess/recess/internal/model"
)

// Classes reads every class, the oldest first.
func (s *Store) Classes(ctx context.Context) ([]model.Class, error) {
	var classes []model.Class
	err := s.read(ctx, func(t *tx) {
		for _, id := range column[model.ClassID](t.query(`SELECT id FROM classes ORDER BY id`)) {
			classes = append(classes, t.class(id))
		}
	})
	return classes, err
}

// Class reads one class, or returns [model.ErrNoClass].
func (s *Store) Class(ctx context.Context, id model.ClassID) (model.Class, error) {
	var class model.Class
	err := s.read(ctx, func(t *tx) { class = t.class(id) })
	return class, err
}

func (t *tx) class(id model.ClassID) model.Class {
	class := model.Class{ID: id}
	var state, learnt []byte
	if !t.query(`SELECT name, state FROM classes WHERE id = ?`, id).one(&class.Name, &state) {
		t.fail(model.ErrNoClass)
	}
	t.fail(json.Unmarshal(state, &class.ClassState))

	var member model.Member
	add := func() {
		var learning model.Learning
		t.fail(json.Unmarshal(learnt, &learning))
		member.Work = learning.Work
		if member.Identity.Teacher() {
			class.Teacher = member
		} else {
			class.Members = append(class.Members, member)
		}
	}
	t.query(`SELECT id, identity, name, code, removed, banned, learning FROM players WHERE class = ? ORDER BY id`, id).
		each(add, &member.ID, &member.Identity, &member.Name, &member.Code, &member.Removed, &member.Banned, &learnt)
	class.MarkWalkovers()

	var change []byte
	if t.query(`SELECT id, words, change FROM undo_steps WHERE class = ? ORDER BY id DESC LIMIT 1`, id).one(&class.Undo.Number, &class.Undo.Words, &change) {
		t.fail(json.Unmarshal(change, &class.Undo.Change))
	}
	return class
}

// EditClass applies an edit to a class as it stands in the database, or for 0 to a new one, and returns the result.
// The edit may add members and change them, but not drop or reorder them. It may give the class a new undo step,
// or clear the one that it has to bring up the one before. If the edit refuses, nothing is changed.
func (s *Store) EditClass(ctx context.Context, id model.ClassID, edit func(*model.Class) error) (model.Class, error) {
	var edited model.Class
	err := s.writeWithNotices(ctx, func(t *tx) {
		before := model.Class{ID: id}
		if id == 0 {
			t.query(`INSERT INTO classes (name, state) VALUES ('', '{}') RETURNING id`).one(&before.ID)
		}
		before = t.class(before.ID)
		after := before.Clone()
		if t.err == nil {
			t.fail(edit(&after))
		}
		t.saveClass(&before, &after)
		t.saveUndo(&before, &after)
		edited = t.class(before.ID)
	})
	return edited, err
}

func (t *tx) saveClass(before, after *model.Class) {
	t.exec(`UPDATE classes SET name = ?, state = ? WHERE id = ?`, after.Name, asJSON(t, after.ClassState), before.ID)
	t.notify(model.Notice{Kind: model.ClassChanged, Class: before.ID})
	was := append([]model.Member{before.Teacher}, before.Members...)
	for i, member := range append([]model.Member{after.Teacher}, after.Members...) {
		if member.ID == 0 {
			t.exec(`INSERT INTO players (identity, seen, name, class, code) VALUES (?, ?, ?, ?, ?)`,
				member.Identity, time.Now().UnixMilli(), member.Name, before.ID, member.Code)
			continue
		}
		if member.Name != was[i].Name {
			t.rename(member.ID, member.Name)
		}
		if member.Code != was[i].Code {
			t.recode(member.ID, member.Code)
		}
		if member.Removed != was[i].Removed {
			t.exec(`UPDATE players SET removed = ? WHERE id = ?`, member.Removed, member.ID)
		}
		if member.Removed && !was[i].Removed {
			t.notifyOf(member.ID, model.Removed)
		}
		if after.Archived && !before.Archived {
			t.notifyOf(member.ID, model.Archived)
		}
	}
}

func (t *tx) saveUndo(before, after *model.Class) {
	const mostSteps = 50
	switch {
	case after.Undo.Words == "":
		t.exec(`DELETE FROM undo_steps WHERE id = ?`, before.Undo.Number)
	case after.Undo.Number == 0:
		t.exec(`INSERT INTO undo_steps (class, words, change) VALUES (?, ?, ?)`, before.ID, after.Undo.Words, asJSON(t, after.Undo.Change))
		t.exec(`DELETE FROM undo_steps WHERE id IN (SELECT id FROM undo_steps WHERE class = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`, before.ID, mostSteps)
	}
}

// forgetUndo is for a class that loses a member for good. Its steps could bring back their name or their pairings.
func (t *tx) forgetUndo(class model.ClassID) { t.exec(`DELETE FROM undo_steps WHERE class = ?`, class) }

// mergeInClass gives one pupil's place in the tournament to a classmate.
func (t *tx) mergeInClass(id model.ClassID, from, into model.PlayerID) {
	t.forgetUndo(id)
	if class := t.class(id); class.Tournament != nil {
		class.Tournament.Merge(from, into)
		t.exec(`UPDATE classes SET state = ? WHERE id = ?`, asJSON(t, class.ClassState), id)
	}
}

// DeleteClass deletes a class with its teacher, its pupils and their games.
func (s *Store) DeleteClass(ctx context.Context, id model.ClassID) error {
	return s.erase(ctx, func(t *tx) {
		if t.exec(`DELETE FROM classes WHERE id = ?`, id) == 0 {
			t.fail(model.ErrNoClass)
		}
		for _, member := range column[model.PlayerID](t.query(`SELECT id FROM players WHERE class = ?`, id)) {
			t.deletePlayer(member)
		}
		t.notify(model.Notice{Kind: model.ClassChanged, Class: id})
	})
}

// SetSeats lists the people's seats in a class's tasks and tournaments, the oldest game first.
func (s *Store) SetSeats(ctx context.Context, class model.ClassID) ([]model.SetSeat, error) {
	var seats []model.SetSeat
	seat := model.SetSeat{Classwork: model.Classwork{Class: class}}
	var updated int64
	var isGraded bool
	var grade model.Grade
	add := func() {
		seat.Updated = time.UnixMilli(updated)
		seat.Grade = nil
		if isGraded {
			grade.Game = seat.Game
			seat.Grade = new(grade)
		}
		seats = append(seats, seat)
	}
	err := s.read(ctx, func(t *tx) {
		t.query(`SELECT g.id, g.task, g.fixture, coalesce(g.room, ''), g.assisted, g.finished, g.closed, g.updated,
				s.seat, coalesce(s.player, 0), s.status, r.game IS NOT NULL, g.turns, g.undos, coalesce(r.found, 0), coalesce(r.chances, 0)
			FROM games g JOIN seats s ON s.game = g.id LEFT JOIN grades r ON r.game = g.id AND r.turns = g.turns AND r.undos = g.undos
			WHERE g.class = ? AND (g.task != 0 OR g.fixture != 0) AND (s.level = 0 OR s.gone != '') ORDER BY g.id`, class).
			each(add, &seat.Game, &seat.Task, &seat.Fixture, &seat.Room, &seat.Assisted, &seat.Ended, &seat.Closed, &updated,
				&seat.Seat, &seat.Player, &seat.Status, &isGraded, &grade.Turns, &grade.Undos, &grade.Found, &grade.Chances)
	})
	return seats, err
}

// SaveGrades stores the grades of tries at tasks. It passes over a game that has been deleted.
func (s *Store) SaveGrades(ctx context.Context, grades []model.Grade) error {
	return s.write(ctx, func(t *tx) {
		for _, g := range grades {
			t.exec(`INSERT OR REPLACE INTO grades SELECT id, ?, ?, ?, ? FROM games WHERE id = ?`, g.Turns, g.Undos, g.Found, g.Chances, g.Game)
		}
	})
}
