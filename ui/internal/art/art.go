// Package art paints Recess's pictures: the seaside, castles, marbles, faces and
// celebrations. It knows no rules, and the same arguments give the same picture.
package art

import "github.com/recess/recess/ui/internal/draw"

// The colours in this package are chosen to keep their character when they are rounded to one of 256.

// scatter returns a number below a limit that looks random, and is always the same for the same n.
func scatter(n, limit int) int {
	x := uint32(n)*0x9E3779B1 + 0x7F4A7C15
	x = (x ^ x>>15) * 0x85EBCA6B
	return int((x^x>>13)>>8) % max(limit, 1)
}

var (
	white = draw.RGB(0xFFFFFF, draw.Bright+draw.White)
	wood  = draw.RGB(0x5A3D24, draw.Black)
	red   = draw.RGB(0xE02E2A, draw.Bright+draw.Red)
	gold  = draw.RGB(0xFFD23F, draw.Bright+draw.Yellow)
	leaf  = draw.RGB(0x2E9E5B, draw.Green)
	slate = draw.RGB(0x596273, draw.Bright+draw.Black)
)
