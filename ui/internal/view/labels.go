package view

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/ui/internal/draw"
)

// FullTitles is the least width at which lists have room for games' titles rather than their names.
const FullTitles = 74

// GameLabel is a game's title or, without room for that, its name.
func GameLabel(name game.Name, roomForTitle bool) string {
	if roomForTitle {
		return catalog.Title(name)
	}
	return string(name)
}

// OpponentHeading names a level, or people for 0, in less than w cells.
func OpponentHeading(level game.Level, w int) string {
	if level == 0 {
		return draw.FirstFitting(w-1, "People", "Ppl")
	}
	if w > len("Robin") {
		return catalog.OpponentAt(level).Name
	}
	return fmt.Sprint("L", level)
}
