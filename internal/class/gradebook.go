package class

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/recess/recess/internal/files"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
)

// Gradebook has a row for each pupil, and a column for each task.
type Gradebook struct {
	Class string
	// Headings name the tasks.
	Headings []string
	Rows     []GradebookRow
	marks    []Mark
}

// GradebookRow is one pupil's marks.
type GradebookRow struct {
	Player   model.PlayerID `json:"player"`
	Name     string         `json:"name"`
	SchoolID string         `json:"school_id"`
	// Marks run from 0 to 1, and grade the choices of the first try. One is nil for a task that is not started.
	Marks   []*float64 `json:"marks"`
	Removed bool       `json:"removed"`
}

// Gradebook leaves out a pupil who was removed before they had a mark.
func (d *Desk) Gradebook(ctx context.Context) (Gradebook, error) {
	marks, err := d.Marks(ctx)
	if err != nil {
		return Gradebook{}, err
	}
	book := Gradebook{marks: marks}
	byPupil := map[model.PlayerID][]*float64{}
	for _, mark := range marks {
		var share *float64
		if mark.FirstAccuracy != nil {
			share = new(float64(*mark.FirstAccuracy) / 100)
		}
		byPupil[mark.Player] = append(byPupil[mark.Player], share)
		if mark.Player == marks[0].Player {
			book.Headings = append(book.Headings, fmt.Sprintf("Task %d: %s", mark.Task, mark.Title))
		}
	}
	err = d.in(func(room *classroom) {
		book.Class = room.class.Name
		for _, member := range room.class.Members {
			shares := make([]*float64, len(book.Headings))
			copy(shares, byPupil[member.ID])
			if !member.Removed || slices.ContainsFunc(shares, func(share *float64) bool { return share != nil }) {
				book.Rows = append(book.Rows, GradebookRow{member.ID, member.Name, member.SchoolID, shares, member.Removed})
			}
		}
	})
	return book, err
}

// Sheet is the gradebook as a spreadsheet has it.
func (g Gradebook) Sheet() [][]string {
	rows := [][]string{slices.Concat([]string{"player", "name", "school_id"}, g.Headings, []string{"removed"})}
	for _, row := range g.Rows {
		cells := []string{fmt.Sprint(row.Player), row.Name, row.SchoolID}
		for _, share := range row.Marks {
			cell := ""
			if share != nil {
				cell = fmt.Sprint(*share)
			}
			cells = append(cells, cell)
		}
		rows = append(rows, append(cells, strconv.FormatBool(row.Removed)))
	}
	return rows
}

// Workbook returns the gradebook, every mark's details, and the gradebooks of the earlier terms, as an .xlsx file.
func (d *Desk) Workbook(ctx context.Context) ([]byte, error) {
	book, err := d.Gradebook(ctx)
	if err != nil {
		return nil, err
	}
	sheets := []files.Sheet{{Name: "Gradebook", Rows: book.Sheet()}, {Name: "Details", Rows: MarkSheet(book.marks)}}
	for term, ago := d.lastTerm(), 1; term != nil; term, ago = term.lastTerm(), ago+1 {
		earlier, err := term.Gradebook(ctx)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, files.Sheet{Name: text.Count(ago, "term") + " ago", Rows: earlier.Sheet()})
	}
	return files.Workbook(sheets...)
}

// lastTerm returns a desk for the class that this one took its pupils from, or nil. It checks nobody, because whoever may read this class may read that one.
func (d *Desk) lastTerm() *Desk {
	term := &Desk{school: d.school}
	d.school.in(d.class, func(room *classroom) { term.class = room.class.LastTerm })
	if term.checkAsker() != nil { // there is none, or it has been deleted
		return nil
	}
	return term
}
