package board

import (
	"strconv"

	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/draw"
)

// sandcastle is one castle as it is drawn. Heights are in feet.
type sandcastle struct {
	height, safe, roofs int
	// reachLow and reachHigh are where the chosen tool could take it, or 0.
	reachLow, reachHigh int
	// pouring and crumbling are how far those have got, in hundredths, or 0.
	pouring, crumbling int
	moat               bool
}

// shore is a picture of castles in the making.
type shore struct {
	art.Seaside
	goal    int
	castles []sandcastle
	party   art.Party
}

// lowestPicture is the fewest rows in which castles are drawn rather than bars.
const lowestPicture = 6

// shoreLayout is where the parts of Sandcastles and Beach go. The picture has no height if there is no room for one.
type shoreLayout struct{ picture, plates, controls draw.Area }

// layOutShore keeps room for a table of so many rows, of which some are unused for now.
func layOutShore(s Scene, a draw.Area, tableRows, unused int) shoreLayout {
	gap := s.Window.Gap()
	rows := max(tableRows+2*gap, art.FaceSize.H+2*gap)
	if s.Notice != nil {
		rows = max(rows, NoticeRows+2*gap)
	}
	if s.Window.H >= 44 {
		rows = max(rows, 2*art.FaceSize.H+2)
	}
	if !s.Window.HasPictures() || a.H-rows-plateRows-gap < lowestPicture {
		return shoreLayout{controls: a.Inset(1, 0)}
	}
	if rows < NoticeRows && s.Window.H >= 21 {
		gap = 1
	}
	// A message of two lines takes its row from one that is idle, if it can, so that the picture holds still.
	if s.LongMessage && s.Window.Gap() == 0 && s.Notice == nil {
		if gap > 0 {
			gap = 0
		} else if unused > 0 && rows > art.FaceSize.H {
			rows--
		}
	}
	var l shoreLayout
	l.controls = a.TakeBottom(rows).Inset(1, 0)
	a.TakeBottom(gap)
	l.plates = a.TakeBottom(plateRows).Inset(1, 0)
	if s.Panel != nil && s.Window.Wide() {
		s.Panel(a.TakeRight(s.sideWidth(a) + 6))
	}
	l.picture = a
	return l
}

// draw paints the castles side by side under the goal line.
func (sh shore) draw(a draw.Area) {
	c := a.Canvas()
	if sh.party.Size < art.GrandestParty { // or else the trophy stands there
		sh.LandmarkAt = 100 / len(sh.castles)
	}
	sh.Paint(c)
	sh.party.PaintSky(c)

	tallest := sh.goal
	for _, castle := range sh.castles {
		tallest = max(tallest, castle.height)
	}
	ground := art.Ground(c.H)
	// The room above the goal is for flags.
	span := ground - 1 - c.H/6
	pixels := func(feet int) int { return (feet*span + tallest/2) / tallest }

	goalY := ground - pixels(sh.goal)
	for x := 1; x < c.W; x += 4 {
		c.Tint(x, goalY, 2, 1, draw.RGB(0xFFFFFF, draw.Bright+draw.White).As(draw.Grains), 45)
	}
	plot := c.W / len(sh.castles)
	for seat, castle := range sh.castles {
		figure := art.Castle{
			Middle: plot*seat + plot/2,
			Ground: ground,
			Width:  draw.Clamp(min(plot*3/4, span*5/4), 11, 65),
			Height: pixels(castle.height),
			Safe:   pixels(castle.safe),
			Roofs:  castle.roofs,
			Color:  a.Theme.Hue(seat).Paint,
		}
		castle.paint(c, figure, pixels)
	}
	a.Label(1, max(goalY/2, 1), strconv.Itoa(sh.goal)+" ft")
	sh.party.PaintFront(c)
}

func (castle sandcastle) paint(c draw.Canvas, figure art.Castle, pixels func(feet int) int) {
	if castle.reachHigh > 0 {
		figure.PaintReach(c, pixels(castle.reachLow), pixels(castle.reachHigh))
	}
	if castle.pouring > 0 {
		figure.PaintPouring(c, castle.pouring)
	}
	figure.Paint(c)
	if castle.moat {
		figure.PaintMoat(c)
	}
	if castle.crumbling > 0 {
		figure.PaintCrumbling(c, castle.crumbling)
	}
	if castle.reachHigh == 0 {
		return
	}
	label := feetRange(castle.reachLow, castle.reachHigh)
	top := min(figure.Ground-pixels(castle.reachHigh), figure.Top()-4)
	c.Area.Label(min(figure.BesideKeep()+1, c.W-len(label)), max(top/2, 0), label)
}

func feetRange(low, high int) string {
	if low == high {
		return strconv.Itoa(low)
	}
	return strconv.Itoa(low) + "-" + strconv.Itoa(high)
}

// heightBar is a castle in a window too small for castles: what is built, the
// chosen tool's reach and what is left to the goal.
func (castle sandcastle) heightBar(a draw.Area, hue, goal int) {
	columns := func(feet int) int { return (feet*a.W + goal - 1) / goal }
	a.Bar(hue, columns(castle.height), columns(castle.reachHigh))
}

// previewCastles paints castles in the right half of a seaside, each at some hundredths of the tallest that fits.
func previewCastles(a draw.Area, place art.Place, castles ...sandcastle) {
	c := a.Canvas()
	art.Seaside{Place: place, LandmarkAt: 42, ClearLeft: true}.Paint(c)
	ground := art.Ground(c.H)
	span := ground - 5 - c.H/5
	plot := c.W / 2 / len(castles)
	for i, castle := range castles {
		art.Castle{
			Middle: c.W/2 - 2 + plot*i + plot/2,
			Ground: ground,
			Width:  draw.Clamp(min(plot-2, span*5/4), 9, 65),
			Height: span * castle.height / 100,
			Roofs:  castle.roofs,
			Color:  a.Theme.Hue(i).Paint,
		}.Paint(c)
	}
}

// Seaside is the picture for whatever is no game in particular.
func Seaside(a draw.Area, place art.Place) {
	previewCastles(a, place, sandcastle{height: 90, roofs: 3})
}
