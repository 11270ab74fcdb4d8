package class

import (
	"context"

	"github.com/skip2/go-qrcode"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
)

// Server knows how pupils reach it.
type Server interface {
	Addresses(context.Context) (model.Addresses, error)
}

// addressesRead are a server's addresses, with the web address as a QR code, by rows.
type addressesRead struct {
	model.Addresses
	code [][]bool
}

func readAddresses(ctx context.Context, server Server) (*addressesRead, error) {
	addresses, err := server.Addresses(ctx)
	return &addressesRead{addresses, qrCodeOf(addresses.Web)}, err
}

// qrCodeOf returns nil for no address.
func qrCodeOf(address string) [][]bool {
	code, err := qrcode.New(address, qrcode.Low)
	if err != nil {
		return nil
	}
	code.DisableBorder = true
	return code.Bitmap()
}

func drawAddresses(a draw.Area, addresses *addressesRead) {
	const narrowestText, textRows = 30, 8
	t := a.Theme
	if addresses == nil {
		draw.Notice{Headline: "Reading the address…"}.Draw(a)
		return
	}
	a = a.Panel()
	side := len(addresses.code) + 2*quietZone
	scale := min(2*a.H/side, (a.W-narrowestText)/side)
	if addresses.code != nil && scale > 0 {
		drawQRCode(a.TakeRight(scale*side+2).Centred(draw.Size{W: scale * side, H: (scale*side + 1) / 2}), addresses.code, scale)
	}
	a = a.Centred(draw.Size{W: a.W - 2, H: min(a.H, textRows)})
	y := 0
	if addresses.Web != "" {
		y = a.Paragraph(y, t.Muted.Of("In a browser, open"))
		y = a.Paragraph(y, t.Title.Of(addresses.Web)) + 1
	}
	y = a.Paragraph(y, t.Muted.Of("In a terminal, type"))
	a.Paragraph(y, t.Title.Of("ssh -t "+addresses.SSH+" signin YOUR-CODE"))
}

// quietZone is the white border that a camera needs, in a QR code's squares.
const quietZone = 2

func drawQRCode(a draw.Area, code [][]bool, scale int) {
	white, black := draw.RGB(0xffffff, draw.Bright+draw.White), draw.RGB(0, draw.Black)
	// Without colour only one of the two can be drawn, and the other is the terminal's background.
	if a.Theme.Dark {
		white = white.As(draw.Solid)
	} else {
		black = black.As(draw.Solid)
	}
	c := a.Canvas()
	c.Box(0, 0, c.W, c.H, white)
	for y, row := range code {
		for x, isBlack := range row {
			if isBlack {
				c.Box((quietZone+x)*scale, (quietZone+y)*scale, scale, scale, black)
			}
		}
	}
}
