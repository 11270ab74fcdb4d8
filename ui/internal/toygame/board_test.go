package toygame

import (
	"cmp"
	"fmt"
	"strings"

	"charm.land/bubbles/v2/key"

	"github.com/recess/recess/game"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// This file is the game's board.

type countBoard struct{ chosen game.Move }

func (b *countBoard) Draw(s board.Scene, at draw.Size) []string {
	now := s.State.(state)
	lines := []string{fmt.Sprintf("At %d of %d", now.total, now.target)}
	if s.Notice.Headline != "" {
		return append(lines, s.Theme.Banner(s.Notice, at.Shorter(1))...)
	}
	move, _ := b.Read(s, "")
	return append(lines, s.Theme.Pointer(s.Choosing, "on by "+string(move)))
}

func (*countBoard) Preview(*draw.Theme, draw.Size) []string { return []string{"1, 2, 3 ..."} }

func (b *countBoard) Step(_ board.Scene, _, dy int) {
	b.chosen = "1"
	if dy > 0 {
		b.chosen = "2"
	}
}

func (b *countBoard) Point(_ board.Scene, move game.Move) { b.chosen = move }

func (b *countBoard) Read(s board.Scene, typed string) (game.Move, error) {
	move := cmp.Or(game.Move(typed), b.chosen, "1")
	_, err := s.State.Apply(s.Seat, move)
	return move, err
}

func (*countBoard) TypesAmounts() bool { return false }

func (*countBoard) Keys(board.Scene) []key.Binding {
	return []key.Binding{keys.UpDown, keys.As(keys.Enter, "count")}
}

func (*countBoard) Progress(board.Scene) string { return "" }

func (*countBoard) News(s board.Scene) string { return strings.Join(s.State.Story(s.Cast), " ") }
