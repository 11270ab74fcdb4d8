package frame

import (
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/text"
)

// Cell is one column of a row. The second column of a wide character has no text.
type Cell struct {
	Text  string
	Style Style
	// Doubtful means that terminals disagree about how wide the text is.
	Doubtful bool
}

// Blank is a cell with nothing in it.
var Blank = Cell{Text: " "}

// appendCells reads one row, without the blanks at its end. It keeps only
// text and styles, so no other code in a frame can reach a terminal.
func appendCells(cells []Cell, row string, style Style, width int) []Cell {
	for row != "" && len(cells) < width {
		if row[0] == ansi.ESC {
			style, row = style.read(row)
			continue
		}
		if plain := plainPrefix(row); plain > 0 {
			for i := range min(plain, width-len(cells)) {
				cells = append(cells, Cell{Text: row[i : i+1], Style: style})
			}
			row = row[plain:]
			continue
		}
		character, columns, doubtful := firstCharacter(row)
		row = row[len(character):]
		if len(cells)+columns > width {
			break
		}
		for range columns {
			cells = append(cells, Cell{character, style, doubtful})
			character = ""
		}
	}
	for len(cells) > 0 && cells[len(cells)-1] == Blank {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// plainPrefix counts the ASCII characters at the start of a row, but for the last, which an accent may follow.
func plainPrefix(row string) int {
	count := 0
	for count < len(row) && row[count] >= ' ' && row[count] <= '~' {
		count++
	}
	return count - 1
}

// firstCharacter returns what a reader would call the row's first character, which may be several runes.
func firstCharacter(row string) (character string, columns int, doubtful bool) {
	first, size := utf8.DecodeRuneInString(row)
	next, _ := utf8.DecodeRuneInString(row[size:])
	nothingJoinsIt := size == len(row) || next == ansi.ESC || text.OneColumn(next)
	if text.OneColumn(first) && nothingJoinsIt {
		return row[:size], 1, false
	}
	character, columns = ansi.FirstGraphemeCluster(row, ansi.GraphemeWidth)
	return character, columns, len(character) > size || !text.OneColumn(first)
}
