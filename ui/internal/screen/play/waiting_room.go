package play

import (
	"strings"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
)

// waitingRoom shows the code to share and who has come.
func (p *playScreen) waitingRoom(a draw.Area) {
	const seatWidth = 34
	t := a.Theme
	code := string(p.snap.Room)
	rows := len(p.snap.Seats) + 3
	a = a.UnderPicture(rows+2, board.PreviewOf(p.entry.Name, 0)).Panel()
	a = a.Centred(draw.Size{W: a.W, H: rows})
	a.WriteCentred(0, t.Title.Of("Room  "+strings.Join(strings.Split(code, ""), " ")))
	a.WriteCentred(1, t.Plain.Of(draw.FirstFitting(a.W, "In Rooms, or: ssh -t ... join "+code, "Friends join it in Rooms.")))
	a = a.Centred(draw.Size{W: seatWidth, H: a.H})
	a.TakeTop(a.H - len(p.snap.Seats))
	for i, seat := range p.snap.Seats[:a.H] {
		a.Row(i).Fill(t.Raised)
		a.Write(1, i, seatLine(t, seat, t.Hue(i), a.W-1)...)
	}
}

func seatLine(t *draw.Theme, seat model.Seat, hue draw.Hue, w int) []draw.Span {
	switch {
	case seat.Open() && seat.ReservedFor != "":
		return []draw.Span{t.Muted.Of("○ reserved seat")}
	case seat.Open():
		return []draw.Span{t.Muted.Of("○ open seat")}
	}
	line := []draw.Span{hue.Ink.Of("● "), t.Plain.Of(draw.Shorten(seat.Name, w-len("o  (away)")))}
	if seat.Away() {
		line = append(line, t.Muted.Of(" (away)"))
	}
	return line
}
