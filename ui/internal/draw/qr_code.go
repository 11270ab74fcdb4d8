package draw

import (
	"image"

	"github.com/recess/recess/internal/term/frame"
)

// fewestQRRows is the least that a camera can read from a browser.
const fewestQRRows = 5

var qrCodes = Cache[string, [][]bool]{Most: 200}

func qrSquares(link string) [][]bool {
	return qrCodes.Get(link, func() [][]bool { return frame.QRSquares(link) })
}

// QRSize returns the size of the largest QR code for a link that fits some room, or the zero Size if none does.
func (t *Theme) QRSize(link string, room Size) Size {
	side := len(qrSquares(link))
	if side == 0 {
		return Size{}
	}
	if rows := min(room.H, room.W/2); t.Browser && rows >= fewestQRRows {
		return Size{2 * rows, rows}
	}
	scale := min(2*room.H, room.W) / side
	return Size{scale * side, (scale*side + 1) / 2}
}

// QRCode draws a link in the middle of the area, if there is room.
func (a Area) QRCode(link string) {
	a = a.Centred(a.Theme.QRSize(link, a.Size))
	if a.W == 0 {
		return
	}
	if a.Theme.Browser {
		a.screen.qrCode = frame.QRCode{Link: link, Cells: image.Rect(0, 0, a.W, a.H).Add(a.corner)}
		return
	}
	white, black := RGB(0xffffff, Bright+White), RGB(0, Black)
	// Without colour only one of the two can be drawn, and the other is the terminal's background.
	if a.Theme.Dark {
		white = white.As(Solid)
	} else {
		black = black.As(Solid)
	}
	squares := qrSquares(link)
	scale := a.W / len(squares)
	c := a.Canvas()
	c.Box(0, 0, c.W, c.H, white)
	for y, row := range squares {
		for x, isBlack := range row {
			if isBlack {
				c.Box(x*scale, y*scale, scale, scale, black)
			}
		}
	}
}

// TakeQRCode draws a link beside some text that needs so much room, or above that text in a narrow area. It leaves the area for the text.
func (a *Area) TakeQRCode(link string, text Size) {
	beside := a.Theme.QRSize(link, Size{a.W - text.W - 2, a.H})
	above := a.Theme.QRSize(link, Size{a.W, a.H - text.H})
	switch {
	case above.H > beside.H:
		a.TakeTop(above.H).QRCode(link)
	case beside.H > 0:
		a.TakeRight(beside.W + 2).QRCode(link)
	}
}
