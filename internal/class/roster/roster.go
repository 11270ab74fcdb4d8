// Package roster reads pupils' names from a list, or from a spreadsheet's CSV or text export. It is pure.
package roster

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/recess/recess/internal/text"
)

// MaxSize is the largest roster, in bytes.
const MaxSize = 1 << 20

// Finding the names takes time for every column of every row, so both are bounded.
const mostRows, mostColumns = 2000, 256

// Options settle what a file leaves open. The zero value works it out, or says why it cannot.
type Options struct {
	// Columns are those that make up a name, in order, counted from 1.
	Columns []int
	// Encoding is a name such as windows-1251.
	Encoding string
}

// Roster is the names in a file.
type Roster struct {
	Names []string
	// Notes tell of each line that was left out or changed, so that none is silently.
	Notes []string
}

// Read reads a roster.
func Read(data []byte, options Options) (Roster, error) {
	content, err := decode(data, options.Encoding)
	if err != nil {
		return Roster{}, err
	}
	sheet, err := split(content)
	if err != nil {
		return Roster{}, err
	}
	var r Roster
	header, rows := findHeader(sheet.rows)
	for _, title := range sheet.rows[:len(sheet.rows)-len(rows)] {
		if header == nil || title.line != header.line {
			r.leaveOut(title, "a title")
		}
	}
	rows = slices.DeleteFunc(rows, func(row row) bool { return r.isNoPupil(row, header) })
	if len(rows) == 0 {
		return r, errors.New("it has no names; put one pupil on each line")
	}
	columns, err := chooseColumns(header, rows, options.Columns)
	if err != nil {
		return r, err
	}
	if header == nil && options.Columns != nil && hasUnknownHeader(rows) {
		r.leaveOut(rows[0], "headings")
		rows = rows[1:]
	}
	between := " "
	if header == nil && sheet.spacedCommas {
		between = ", " // it is a list of names such as "Lee, Ann"
	}
	for _, row := range rows {
		r.add(row, columns, between)
	}
	return r, nil
}

func (r *Roster) leaveOut(row row, as string) {
	r.Notes = append(r.Notes, fmt.Sprintf("line %d is left out as %s: %s", row.line, as, text.Excerpt(row.text())))
}

var total = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:(?:grand )?total|count|sum|gesamt|summe|anzahl|number of \w+)\b.*\d|^(?:grand )?total:?$|^\d+ (?:pupils|students|rows|records)\b`)
})

// isNoPupil finds totals, and the headings again at the top of a page.
func (r *Roster) isNoPupil(row row, header *row) bool {
	if total().MatchString(row.text()) {
		r.leaveOut(row, "a total")
		return true
	}
	return header != nil && slices.Equal(row.cells, header.cells)
}

var bullet = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:\d{1,3}[.)]\s*|[-*•–]\s+)(\pL)`) })

func (r *Roster) add(row row, columns []int, between string) {
	var parts []string
	for _, column := range columns {
		if cell := row.cell(column); cell != "" {
			parts = append(parts, cell)
		}
	}
	whole := bullet().ReplaceAllString(strings.Join(parts, between), "$1")
	name := text.Name(whole)
	switch {
	case name == "":
		r.leaveOut(row, "it has no name")
		return
	case len([]rune(whole)) > text.MaxName:
		r.Notes = append(r.Notes, fmt.Sprintf("the name on line %d is shortened to %s", row.line, name))
	}
	r.Names = append(r.Names, name)
}
