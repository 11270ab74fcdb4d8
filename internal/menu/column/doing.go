package column

import "github.com/recess/recess/internal/class"

// doing is what the pupil has open.
var doing = Column{Title: always("Doing"), Cell: func(row class.Row) Cell {
	if !row.Here {
		return Cell{Text: "away", Words: "away"}
	}
	return Cell{Text: row.Doing, Look: Plain, Words: row.Doing}
}}
