package model

import (
	"encoding/json"
	"time"

	"github.com/recess/recess/game"
)

// TaskNumber counts a class's tasks from 1.
type TaskNumber int

// TaskKind names a kind of task. Package class has a file for each.
type TaskKind string

// Task is a piece of work that has been set for a class.
type Task struct {
	Number TaskNumber `json:"number"`
	Kind   TaskKind   `json:"kind"`
	// Due is set for homework, which calls nobody away from what they are doing.
	Due Date `json:"due,omitempty"`
	// Withdrawn means that the teacher has taken it back.
	Withdrawn bool `json:"withdrawn,omitempty"`

	Lesson string `json:"lesson,omitempty"`
	// Voting means that the lesson begins with a vote, whose answers have not been revealed yet.
	Voting bool     `json:"voting,omitempty"`
	Game   *SetGame `json:"game,omitempty"`
}

// SetGame is a game as it has been set for everybody.
type SetGame struct {
	Name  game.Name       `json:"name"`
	Rules int             `json:"rules"`
	Setup json.RawMessage `json:"setup"`
	// Chosen means that the setup was given rather than dealt.
	Chosen        bool       `json:"chosen,omitempty"`
	Level         game.Level `json:"level"`
	ComputerFirst bool       `json:"computer_first,omitempty"`
	Seed          *game.Seed `json:"seed,omitempty"`
}

// LessonWork is how a pupil has done at a lesson that was set. Every part of it only grows.
type LessonWork struct {
	Step int `json:"step,omitempty"`
	// Tries counts the goes at it: one, and one more for each check that was failed.
	Tries int `json:"tries,omitempty"`
	// Found counts the right answers, out of Chances.
	Found   int `json:"found,omitempty"`
	Chances int `json:"chances,omitempty"`
	// Votes has an h for hot or a c for cold for each heap from 1.
	Votes  string    `json:"votes,omitempty"`
	Passed time.Time `json:"passed,omitzero"`
}

// Add returns the further of two states of the same work.
func (w LessonWork) Add(other LessonWork) LessonWork {
	w.Step = max(w.Step, other.Step)
	w.Tries = max(w.Tries, other.Tries)
	w.Found = max(w.Found, other.Found)
	w.Chances = max(w.Chances, other.Chances)
	if len(other.Votes) > len(w.Votes) {
		w.Votes = other.Votes
	}
	if w.Passed.IsZero() {
		w.Passed = other.Passed
	}
	return w
}

// SetSeat is one person's seat in a stored game that a teacher has set.
type SetSeat struct {
	Classwork
	Game GameID
	Room RoomCode
	Seat game.Seat
	// Player is 0 if they have been deleted.
	Player        PlayerID
	Status        Status
	Assisted      bool
	Ended, Closed bool
	Updated       time.Time
	// Grade is nil unless the game has been graded as it now stands.
	Grade *Grade
}

// Grade is how well a pupil chose in one try at a task.
type Grade struct {
	Game GameID
	// Turns and Undos say how far the game had got when it was graded.
	Turns, Undos int
	// Chances counts the turns on which some moves were better than others, and Found those on which the pupil chose a best one.
	Found, Chances int
}
