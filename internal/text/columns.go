package text

// OneColumn reports whether a rune is ASCII or one of the marks that screens are
// drawn with, all of which take one column. They are nearly all that a frame
// holds, and knowing so is far quicker than splitting text into graphemes.
func OneColumn(r rune) bool {
	return r >= ' ' && r <= '~' || r >= '─' && r <= '●' || isMark(r)
}

func isMark(r rune) bool {
	switch r {
	case '·', '×', '…', '‹', '›', '←', '↑', '→', '↓', '−', '★', '☆', '✓', '✗':
		return true
	}
	return false
}
