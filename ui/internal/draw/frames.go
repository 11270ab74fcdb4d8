package draw

import (
	"math/bits"
	"slices"

	"github.com/recess/recess/internal/term/frame"
)

// Frames turns pictures into frames, one after another. Most of a frame's rows
// are the same as in the last, and those are shared with it. The zero value is ready.
type Frames struct {
	last  *frame.Frame
	theme *Theme
	// hashes stand for the cells that the last frame's rows were made from.
	hashes []uint64
	// renewed means that the next frame is a new one, whatever it shows.
	renewed bool
}

// Renew has the next frame sent to a client even if it is the same as the last.
func (f *Frames) Renew() { f.renewed = true }

// Last is the last frame that was drawn, or nil.
func (f *Frames) Last() *frame.Frame { return f.last }

// Draw returns the next frame, which is the last itself if nothing has changed.
func (f *Frames) Draw(t *Theme, window Size, wants frame.Wants, picture Picture) *frame.Frame {
	s := drawn(t, window, nowhere, picture)
	defer spareScreens.Put(s)
	wants.QRCode = s.qrCode
	fresh := t != f.theme || s.H != len(f.hashes) || s.W != f.last.Width
	if fresh {
		f.theme = t
		f.hashes = make([]uint64, s.H)
	}
	rows := make([]*frame.Row, s.H)
	for y := range rows {
		cells := s.cells[y*s.W : (y+1)*s.W]
		hash, hasClusters := hashOf(cells)
		if fresh || hasClusters || hash != f.hashes[y] {
			rows[y] = s.showRow(cells, t.Display)
		} else {
			rows[y] = f.last.Rows[y]
		}
		f.hashes[y] = hash
	}
	if fresh || f.renewed || !wants.Equal(f.last.Wants) || !slices.Equal(rows, f.last.Rows) {
		f.last = &frame.Frame{Rows: rows, Width: s.W, Wants: wants}
	}
	f.renewed = false
	return f.last
}

// hashOf also reports whether the row has clusters, whose text the hash does not cover.
func hashOf(row []cell) (hash uint64, hasClusters bool) {
	// These are wyhash's constants, and this is its way of mixing.
	const first, second = 0xa0761d6478bd642f, 0xe7037ed1a0b428db
	lowest := rune(0)
	for _, c := range row {
		colors := uint64(c.ink.Color)<<32 | uint64(c.ink.Background)
		look := uint64(uint32(c.glyph))<<8 | uint64(c.ink.marks)
		high, low := bits.Mul64(colors^first, look^hash^second)
		hash = high ^ low
		lowest = min(lowest, c.glyph)
	}
	return hash, lowest <= firstCluster
}
