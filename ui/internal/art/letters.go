package art

import (
	"strings"

	"github.com/recess/recess/ui/internal/draw"
)

// letters are those that the large words need.
var letters = map[rune]draw.Sprite{
	' ': {".", ".", ".", ".", "."},
	'!': {"x", "x", "x", ".", "x"},
	'A': {".xx.", "x..x", "xxxx", "x..x", "x..x"},
	'C': {".xxx", "x...", "x...", "x...", ".xxx"},
	'E': {"xxxx", "x...", "xxx.", "x...", "xxxx"},
	'H': {"x..x", "x..x", "xxxx", "x..x", "x..x"},
	'I': {"xxx", ".x.", ".x.", ".x.", "xxx"},
	'M': {"x...x", "xx.xx", "x.x.x", "x...x", "x...x"},
	'N': {"x..x", "xx.x", "x.xx", "x..x", "x..x"},
	'O': {".xx.", "x..x", "x..x", "x..x", ".xx."},
	'P': {"xxx.", "x..x", "xxx.", "x...", "x..."},
	'R': {"xxx.", "x..x", "xxx.", "x.x.", "x..x"},
	'S': {".xxx", "x...", ".xx.", "...x", "xxx."},
	'U': {"x..x", "x..x", "x..x", "x..x", ".xx."},
	'W': {"x...x", "x...x", "x.x.x", "xx.xx", "x...x"},
	'Y': {"x...x", ".x.x.", "..x..", "..x..", "..x.."},
}

var signboard = draw.RGB(0x1C2A7C, draw.Blue)

// LetterHeight is in pixels, at a scale of 1.
const LetterHeight = 5

// WordWidth is in pixels, at a scale of 1.
func WordWidth(word string) int {
	width := -1
	for _, letter := range word {
		width += letters[letter].Size().W + 1
	}
	return width
}

// PaintWord writes in large capitals from their top left.
func PaintWord(c draw.Canvas, x, y, scale int, word string, color draw.Color) {
	if c.Area.Theme.ASCII { // it has no blocks to build letters from
		spaced := strings.Join(strings.Split(word, ""), " ")
		c.Area.Label(x+(WordWidth(word)*scale-len(spaced))/2, y/2+scale, spaced)
		return
	}
	face := draw.Palette{'x': color.As(draw.Solid)}
	shadow := draw.Palette{'x': draw.RGB(0x1C3570, draw.Blue)}
	for _, letter := range word {
		if scale > 1 {
			c.Stamp(x+1, y+1, scale, letters[letter], &shadow)
		}
		c.Stamp(x, y, scale, letters[letter], &face)
		x += (letters[letter].Size().W + 1) * scale
	}
}

// PaintLogo writes the name in the sky, in the left half of a picture.
func PaintLogo(c draw.Canvas) {
	const name = "RECESS"
	scale := draw.Clamp(min(c.W/2/WordWidth(name), c.H/3/LetterHeight), 1, 3)
	x := 1 + scale
	y := 2 * max(c.H/24, 1)
	if scale == 1 { // thin letters need a board behind them
		c.Box(x, y-1, WordWidth(name)+4, LetterHeight+2, signboard)
		x += 2
	}
	PaintWord(c, x, y, scale, name, gold.Lighter(25))
}
