package store

import (
	"context"
	"encoding/json"
	"slices"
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

// Class reads one, or returns [model.ErrNoClass].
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
	t.query(`SELECT id, identity, name, code, removed, learning FROM players WHERE class = ? ORDER BY id`, id).
		each(add, &member.ID, &member.Identity, &member.Name, &member.Code, &member.Removed, &learnt)
	return class
}

// EditClass applies an edit to a class as it stands in the database, or for 0 to a new one, and returns the result.
// The edit may add members and change them, but not drop or reorder them. If it refuses, nothing is changed.
func (s *Store) EditClass(ctx context.Context, id model.ClassID, edit func(*model.Class) error) (model.Class, error) {
	var edited model.Class
	err := s.writeWithNotices(ctx, func(t *tx) {
		before := model.Class{ID: id}
		if id == 0 {
			t.query(`INSERT INTO classes (name, state) VALUES ('', '{}') RETURNING id`).one(&before.ID)
		}
		before = t.class(before.ID)
		after := before
		after.Members = slices.Clone(before.Members)
		if t.err == nil {
			t.fail(edit(&after))
		}
		t.saveClass(&before, &after)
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
	add := func() {
		seat.Updated = time.UnixMilli(updated)
		seats = append(seats, seat)
	}
	err := s.read(ctx, func(t *tx) {
		t.query(`SELECT g.id, g.task, g.fixture, coalesce(g.room, ''), g.assisted, g.finished, g.closed, g.updated,
				s.seat, coalesce(s.player, 0), s.status
			FROM games g JOIN seats s ON s.game = g.id
			WHERE g.class = ? AND (g.task != 0 OR g.fixture != 0) AND (s.level = 0 OR s.gone != '') ORDER BY g.id`, class).
			each(add, &seat.Game, &seat.Task, &seat.Fixture, &seat.Room, &seat.Assisted, &seat.Ended, &seat.Closed, &updated,
				&seat.Seat, &seat.Player, &seat.Status)
	})
	return seats, err
}
