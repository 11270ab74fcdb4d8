package roster

import (
	"slices"
	"strconv"
	"strings"

	"github.com/recess/recess/internal/text"
)

// idHeadings have nothing but their letters, and the most telling comes first. A bare ID may be only the exporting program's own number.
const idHeadings = `sisuserid sisid studentid studentnumber studentno pupilid pupilnumber learnerid admissionnumber admissionno adno
	idnumber orgdefinedid externkey matrikelnummer schülernummer schülerid leerlingnummer matricule matrícula candidatenumber 学号 学籍番号 schoolid upn id`

// chooseID returns the column of the school's IDs, counted from 1, or [NoColumn].
func chooseID(header *row, rows []row, nameIn func(row) string) int {
	if header == nil {
		return NoColumn
	}
	for wanted := range strings.FieldsSeq(idHeadings) {
		column := slices.IndexFunc(header.cells, func(heading string) bool { return lettersOf(heading) == wanted })
		isRowNumber := wanted == "id" && countsRows(rows, column)
		if column >= 0 && !isRowNumber && tellsApart(rows, column, nameIn) {
			return column + 1
		}
	}
	return NoColumn
}

// countsRows finds 1, 2, 3 and so on, which the next export would give to other pupils.
func countsRows(rows []row, column int) bool {
	for i, r := range rows {
		if column < 0 || r.cell(column) != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

// tellsApart reports whether a column has any IDs, and none that two names share.
func tellsApart(rows []row, column int, nameIn func(row) string) bool {
	names := map[string]string{}
	for _, r := range rows {
		id := cleanID(r.cell(column))
		if earlier, isTaken := names[id]; isTaken && earlier != nameIn(r) {
			return false
		}
		if id != "" {
			names[id] = nameIn(r)
		}
	}
	return len(names) > 0
}

// cleanID takes off what an export puts around an ID to keep its leading zeros: '0501, or ="0501".
// A failed lookup, such as #N/A or #REF!, is no ID, or else it would make one pupil of all those who have it.
func cleanID(cell string) string {
	endsInDigit := strings.TrimRight(cell, "0123456789") != cell
	if strings.HasPrefix(cell, "#") && !endsInDigit {
		return ""
	}
	return strings.Trim(text.Clean(cell), `'="# `)
}
