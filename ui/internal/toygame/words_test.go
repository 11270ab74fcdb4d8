package toygame

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/plain"
)

// This file is the game's plain-mode words.

func showCount(position game.State, _ game.Cast, _ bool) []string {
	now := position.(state)
	return []string{fmt.Sprintf("At %d of %d.", now.total, now.target)}
}

func askCount(turn plain.Turn) (game.Move, error) {
	var move game.Move
	err := turn.Ask("On by how many?", func(typed string) error {
		move = game.Move(typed)
		_, err := turn.State.Apply(turn.Mover, move)
		return err
	})
	return move, err
}
