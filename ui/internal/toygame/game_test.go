// Package toygame proves the recipe for a new game in docs/architecture.md. Its
// game exists only in these tests, as the four parts that the recipe asks for and
// a line in each of three lists. No other file knows of it.
package toygame

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/recess/recess/game"
)

// This file is the game's package: two players count up by 1 or 2, and whoever
// reaches the target wins.

const name game.Name = "count"

type setup struct {
	Target int `json:"target"`
}

func (setup) Game() game.Name { return name }
func (setup) Seats() int      { return 2 }

func (s setup) Start() (game.State, error) {
	if s.Target < 1 {
		return nil, errors.New("the target must be at least 1")
	}
	return state{target: s.Target}, nil
}

type state struct{ target, total, turn int }

func (s state) mover() game.Seat { return game.Seat(s.turn % 2) }

func (s state) Turn() int                   { return s.turn }
func (state) Roll() (game.Roll, bool)       { return game.Roll{}, false }
func (s state) SeenBy(game.Seat) game.State { return s }

func (s state) Winners() game.Winners {
	if s.total < s.target {
		return nil
	}
	return game.Winners{1 - s.mover()}
}

func (s state) Moves(seat game.Seat) []game.Move {
	if seat != s.mover() || s.Winners().Over() {
		return nil
	}
	return []game.Move{"1", "2"}
}

func (s state) Apply(seat game.Seat, move game.Move) (game.State, error) {
	if err := game.CheckTurn(s.Winners(), seat == s.mover()); err != nil {
		return nil, err
	}
	if move != "1" && move != "2" {
		return nil, game.ErrNotation.Because("Count on by 1 or 2.")
	}
	step, _ := strconv.Atoi(string(move))
	return state{target: s.target, total: s.total + step, turn: s.turn + 1}, nil
}

func (state) Basis() game.Basis { return game.Proof }

// Judge uses that whoever faces a multiple of 3 still to count has lost.
func (s state) Judge(seat game.Seat, _ *game.Dice) game.Ratings {
	var ratings game.Ratings
	for i, move := range s.Moves(seat) {
		rating := game.Rating{Move: move}
		if left := s.target - s.total - (i + 1); left <= 0 || left%3 == 0 {
			rating.Score = 1
		}
		ratings = append(ratings, rating)
	}
	return ratings
}

func (s state) Choose(seat game.Seat, _ game.Level, dice *game.Dice) game.Move {
	return s.Judge(seat, dice).Best().Move
}

func (s state) Hint(seat game.Seat, dice *game.Dice) []game.Hint {
	best := s.Judge(seat, dice).Best().Move
	return []game.Hint{{Text: "Think in threes."}, {Text: "Count on by " + string(best) + ".", Move: best}}
}

func (state) Describe(move game.Move) string { return string(move) + " more" }

func (s state) Story(cast game.Cast) []string {
	if s.turn == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s counted to %d.", cast.Subject(1-s.mover()), s.total)}
}

func (s state) Why(cast game.Cast) string { return cast.Subject(1-s.mover()) + " got there first." }
