package plain

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/recess/recess/internal/review"
)

func (c *console) replay(look review.Game) {
	d, start := dialects[look.Setup.Game()], look.Now
	if len(look.Turns) > 0 {
		start = look.Turns[0].Before
	}
	c.say(d.standing(start, look.Cast, true)...)
	for _, turn := range look.Turns {
		c.tell(turn, look.Cast, d)
	}
	c.say(look.Result)
}

func (c *console) review(look review.Game) {
	var report review.Report
	if c.complain(c.session.Search(func() { report = look.Grade() })) {
		return
	}
	const chartWidth = 10
	c.sayf("The bar is the chance for %s before each move. %s", look.Cast.Object(look.Seat), look.Now.Basis())
	for turn := range look.Turns {
		chance := report.Outlook[turn]
		c.sayf("%3d. [%-*s] %3.0f%%  %s %s", turn+1, chartWidth, strings.Repeat("#", int(chance*chartWidth+0.5)), 100*chance,
			report.Story(turn), report.Verdict(turn))
	}
	c.say(look.Result + " " + look.Why)
	c.say(report.Summary()...)
	if turn := report.TurningPoint(); turn >= 0 && look.ID != 0 && !c.session.Online() {
		c.sayf("Try again from there with: recess resume %d --from %d", look.ID, turn+1)
	}
}

func (c *console) drawMap(look review.Game) {
	var chart review.Map
	var err error
	if c.complain(c.session.Search(func() { chart, err = look.Map() })) || c.complain(err) {
		return
	}
	step := len(chart.Path) - 1
	lens := chart.Lens(image.Pt(70, 25), chart.Path[step])
	var stops []image.Point
	for _, stop := range chart.Path {
		stops = append(stops, lens.Cell(stop))
	}
	c.sayf("Across: %s. Up: %s.", chart.Across, chart.Up)
	for y := lens.Size.Y - 1; y >= 0; y-- {
		row := make([]rune, lens.Size.X)
		for x := range row {
			if row[x] = chart.Regions[chart.At(lens.Point(image.Pt(x, y)), step)].Symbol; slices.Contains(stops, image.Pt(x, y)) {
				row[x] = '@'
			}
		}
		c.sayf("%3d %s", lens.Point(image.Pt(0, y)).Y, string(row))
	}
	axis := "    "
	for x := 0; x < lens.Size.X; x += 10 {
		axis += fmt.Sprintf("%-10d", lens.Point(image.Pt(x, 0)).X)
	}
	c.say(strings.TrimRight(axis, " "), "@ your game")
	for _, region := range chart.Regions {
		c.sayf("%c %s", region.Symbol, region.Name)
	}
	c.say(chart.Describe(chart.Path[step], step))
}
