package class

import (
	"context"
	"fmt"
	"time"

	"charm.land/bubbles/v2/progress"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/menu/column"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
)

// The marks pane spends only so long on grading before it shows what it has.
const (
	firstPatience = 30 * time.Millisecond
	usualPatience = 300 * time.Millisecond
)

// markGrid has a row of marks for each pupil, and a column for each task.
type markGrid struct {
	tasks   []model.TaskNumber
	byPupil map[model.PlayerID][]class.Mark
	// all counts the marks, and ungraded counts those whose figures are still to come.
	all, ungraded int
}

func readMarks(ctx context.Context, desk Desk, patience time.Duration) (*markGrid, error) {
	marks, err := desk.MarksWithin(ctx, patience)
	grid := &markGrid{all: len(marks)}
	grid.tasks, grid.byPupil = menu.MarkGrid(marks)
	for _, mark := range marks {
		if mark.Ungraded {
			grid.ungraded++
		}
	}
	return grid, err
}

// isGradingSince reports whether it is worth reading the marks again at once. It is not if the last reading got no further, as on a full disk.
func (g *markGrid) isGradingSince(earlier *markGrid) bool {
	return g != nil && g.ungraded > 0 && (earlier == nil || g.ungraded < earlier.ungraded)
}

// drawMarks shows as many of the latest tasks as fit.
func (d *deskScreen) drawMarks(a draw.Area) {
	const markWidth, mostTasks = 20, 7
	switch {
	case d.marks == nil:
		draw.Notice{Headline: "Reading the marks…"}.Draw(a)
		return
	case len(d.marks.tasks) == 0:
		draw.Notice{Headline: "There are no marks yet.", Detail: "Set a task first."}.Draw(a)
		return
	case d.marks.ungraded > 0:
		drawGrading(a.TakeBottom(1).Inset(1, 0), d.marks)
	}
	t := a.Theme
	pupils := d.overview.Pupils
	tasks := d.marks.tasks
	a = a.PaddedPanel(len(pupils) + 1)
	columns := []draw.Column{nameColumn(a)}
	room := a.W - draw.PointerWidth - columns[0].Width
	shown := draw.Clamp(room/markWidth, 1, min(mostTasks, len(tasks)))
	for _, task := range tasks[len(tasks)-shown:] {
		columns = append(columns, draw.Column{Title: fmt.Sprint(" Task ", task), Width: room / shown})
	}
	d.DrawTable(a, columns, func(i int) draw.Cells {
		cells := draw.Cells{t.Plain.Of(pupils[i].Name)}
		marks := d.marks.byPupil[pupils[i].ID]
		for place, mark := range marks[max(len(marks)-shown, 0):] {
			cells[1+place] = inkOf(t, column.LookOf(mark.Status)).Of(" " + mark.Brief())
		}
		return cells
	})
}

func drawGrading(a draw.Area, marks *markGrid) {
	const widestBar = 40
	t := a.Theme
	x := a.Write(0, 0, t.Muted.Of("Grading… "))
	bar := progress.New(progress.WithWidth(min(a.W-x, widestBar)), progress.WithColors(t.Accent.Color), progress.WithFillCharacters('█', '░'))
	bar.EmptyColor = t.Faint.Color
	a.Write(x, 0, t.Line(bar.ViewAs(float64(marks.all-marks.ungraded)/float64(marks.all)), t.Muted)...)
}
