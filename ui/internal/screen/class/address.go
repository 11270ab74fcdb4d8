package class

import (
	"context"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
)

// Server knows how pupils reach it.
type Server interface {
	Addresses(context.Context) (model.Addresses, error)
}

func readAddresses(ctx context.Context, server Server) (*model.Addresses, error) {
	addresses, err := server.Addresses(ctx)
	return &addresses, err
}

func drawAddresses(a draw.Area, addresses *model.Addresses) {
	const narrowestText = 30
	t := a.Theme
	if addresses == nil {
		draw.Notice{Headline: "Reading the address…"}.Draw(a)
		return
	}
	a = a.Panel()
	textRows := 7
	// A phone has room for only one way in beside the QR code.
	isWebOnly := addresses.Web != "" && t.Browser && a.Window().Compact()
	if isWebOnly {
		textRows = 3
	}
	a.TakeQRCode(addresses.Web, draw.Size{W: narrowestText, H: textRows})
	a = a.Centred(draw.Size{W: a.W - 2, H: min(a.H, textRows)})
	y := 0
	if addresses.Web != "" {
		y = a.Paragraph(y, t.Muted.Of("In a browser, open"))
		y = a.Paragraph(y, t.Title.Of(addresses.Web)) + 1
	}
	if isWebOnly {
		return
	}
	y = a.Paragraph(y, t.Muted.Of("In a terminal, type"))
	a.Paragraph(y, t.Title.Of("ssh -t "+addresses.SSH+" signin YOUR-CODE"))
}
