package plain

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/recess/recess/internal/catalog/gamemap"
	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/learn"
)

func (c *console) replay(past review.Game) error {
	wording := Wordings[past.Setup.Game()]
	start := past.Now
	if len(past.Turns) > 0 {
		start = past.Turns[0].Before
	}
	c.say(wording.Show(start, past.Cast, true)...)
	for _, turn := range past.Turns {
		c.tellTurn(turn, past.Cast, wording)
	}
	c.say(past.Result)
	return nil
}

func (c *console) review(past review.Game) error {
	const barWidth = 10
	report, err := c.visit.Games.Grade(c.ctx(), past)
	if err != nil {
		return err
	}
	c.sayf("The bar is the chance for %s before each %s. %s", past.Cast.Object(past.Seat), past.TurnWord(), past.Now.Basis())
	for turn := range past.Turns {
		chance := report.Outlook[turn]
		bar := strings.Repeat("#", int(chance*barWidth+0.5))
		c.sayf("%3d. [%-*s] %3.0f%%  %s %s", turn+1, barWidth, bar, 100*chance, report.Story(turn), report.Verdict(turn))
	}
	c.say(past.Result + " " + past.Why)
	c.say(report.Summary()...)
	turn := report.TurningPoint()
	if turn < 0 {
		return nil
	}
	if lesson, taught := learn.LessonFor(past.Turns[turn].Before); taught {
		c.sayf("The lesson on that is %s: learn %s", lesson.Title, lesson.Name)
	}
	if past.ID.Stored() && !c.visit.Online {
		c.sayf("Try again from there with: recess resume %d --from %d", past.ID, turn+1)
	}
	return nil
}

func (c *console) drawMap(past review.Game) error {
	chart, err := c.visit.Games.Map(c.ctx(), past)
	if err != nil {
		return err
	}
	step := len(chart.Path) - 1
	view := chart.Viewport(image.Pt(70, 25), chart.Path[step])
	c.sayf("Across: %s. Up: %s.", chart.Across, chart.Up)
	c.say(mapRows(chart, view, step)...)
	axis := "    "
	for x := 0; x < view.Size.X; x += 10 {
		axis += fmt.Sprintf("%-10d", view.Point(image.Pt(x, 0)).X)
	}
	c.say(strings.TrimRight(axis, " "), "@ your game")
	for _, region := range chart.Regions {
		c.sayf("%c %s", region.Symbol, region.Name)
	}
	c.say(chart.Describe(chart.Path[step], step))
	return nil
}

// mapRows draws the map top row first, each with its place on the axis.
func mapRows(chart gamemap.Map, view gamemap.Viewport, step int) []string {
	var stops []image.Point
	for _, stop := range chart.Path {
		stops = append(stops, view.Cell(stop))
	}
	var rows []string
	for y := view.Size.Y - 1; y >= 0; y-- {
		row := make([]rune, view.Size.X)
		for x := range row {
			cell := image.Pt(x, y)
			row[x] = chart.Regions[chart.At(view.Point(cell), step)].Symbol
			if slices.Contains(stops, cell) {
				row[x] = '@'
			}
		}
		rows = append(rows, fmt.Sprintf("%3d %s", view.Point(image.Pt(0, y)).Y, string(row)))
	}
	return rows
}
