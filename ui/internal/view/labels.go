package view

import (
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/ui/internal/draw"
)

// TitleWidth is the room for the longest of the games' titles, and a gap.
const TitleWidth = len("Subtract a Square") + 1

// WideTable is the least width at which a table has room for a title beside its figures.
const WideTable = 74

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
