package roster

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/recess/recess/internal/text"
)

// part is what a heading says that its column holds.
type part int

const (
	other part = iota
	// bare is a word such as Name, which is the whole name, or else the half that another column lacks.
	bare
	whole
	given
	family
)

// headings are in lower case, with nothing but their letters.
var headings = sync.OnceValue(func() map[string]part {
	all := map[string]part{}
	for kind, words := range map[part]string{
		bare:   "name names nom noms nombre nombres nome naam navn namn",
		whole:  "fullname displayname pupil pupils student students learner learners child schüler schülerin schuler élève élèves eleve alumno alumna alumnos aluno leerling nomcomplet nombrecompleto nometprénom nombreyapellidos фио ученик 姓名 氏名 名前",
		given:  "first firstname firstnames given givenname givennames forename forenames vorname prénom prenom voornaam fornavn förnamn imię имя",
		family: "last lastname surname family familyname nachname familienname nomdefamille apellido apellidos cognome sobrenome apelido achternaam etternavn efternavn efternamn nazwisko фамилия",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word] = kind
		}
	}
	return all
})

var aside = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(.*\)|\[.*\]|['’]s\b|\PL`) })

func partOf(heading string) part {
	if strings.ContainsFunc(heading, unicode.IsDigit) { // Pupil 1 is a pupil
		return other
	}
	word := aside().ReplaceAllString(strings.ToLower(heading), "")
	for _, prefix := range []string{"student", "pupil", "learner", "child", "legal"} {
		if rest, found := strings.CutPrefix(word, prefix); found && headings()[rest] != other {
			word = rest
		}
	}
	return headings()[word]
}

var titleWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^#|:$|\b(?:class|classe|clase|klasse|klassenliste|roster|register|list|liste|lista|year|period|grade|term|form|group|school|export(?:ed)?|report|generated|printed|pupils|students|maths?)\b`)
})

// findHeader returns the row of headings, if it knows one, and the rows after that or after any title.
func findHeader(rows []row) (header *row, rest []row) {
	const mostTitles = 10
	for i, r := range rows[:min(len(rows), mostTitles)] {
		isHeading := func(cell string) bool { return partOf(cell) != other }
		// A title such as "Pupils" can stand over the real headings, and a pupil's surname can be Last.
		nextIsHeader := i+1 < len(rows) && len(r.filled()) == 1 && slices.ContainsFunc(rows[i+1].cells, isHeading)
		if slices.ContainsFunc(r.cells, isHeading) && !nextIsHeader && !slices.ContainsFunc(rows[:i], r.isPeerOf) {
			return &r, slices.Clone(rows[i+1:])
		}
	}
	for len(rows) > 1 && isTitle(rows[0], rows[1:]) {
		rows = rows[1:]
	}
	return nil, slices.Clone(rows)
}

// isPeerOf reports whether an earlier row is as full as this one and reads like names, so that this is one more pupil.
func (r row) isPeerOf(earlier row) bool {
	known := len(slices.DeleteFunc(r.filled(), func(cell string) bool { return partOf(cell) == other }))
	return known == 1 && len(r.filled()) == 2 && len(earlier.filled()) == 2 && !hasDigit(r.text()+earlier.text()) && !titleWord().MatchString(r.text()+" "+earlier.text())
}

func hasDigit(s string) bool { return strings.ContainsFunc(s, unicode.IsDigit) }

func isTitle(first row, rest []row) bool {
	numbered := slices.ContainsFunc(rest[len(rest)/2:], func(r row) bool { return hasDigit(r.text()) })
	return len(first.filled()) == 1 && (titleWord().MatchString(first.text()) || hasDigit(first.text()) && (!numbered || len(rest[len(rest)-1].filled()) > 1))
}

// hasUnknownHeader reports whether the first row has a word over a column of numbers or addresses.
func hasUnknownHeader(rows []row) bool {
	isData := func(cell string) bool { return hasDigit(cell) || strings.Contains(cell, "@") }
	for column, top := range rows[0].cells {
		lacksData := func(r row) bool { return !isData(r.cell(column)) }
		if len(rows[0].filled()) > 1 && len(rows) > 1 && top != "" && !isData(top) && !slices.ContainsFunc(rows[1:], lacksData) {
			return true
		}
	}
	return false
}

// chooseColumns returns those that make up a name, counted from 0.
func chooseColumns(header *row, rows []row, chosen []int) ([]int, error) {
	width := len(slices.MaxFunc(rows, func(a, b row) int { return len(a.cells) - len(b.cells) }).cells)
	switch {
	case chosen != nil:
		var columns []int
		for _, column := range chosen {
			if column < 1 || column > width {
				return nil, fmt.Errorf("it has %s, so there is no column %d", text.Count(width, "column"), column)
			}
			columns = append(columns, column-1)
		}
		return columns, nil
	case header != nil:
		return byHeadings(*header, rows)
	case hasUnknownHeader(rows):
		return nil, unclear("no heading says which column has the names", rows[0], nil)
	}
	return byContent(rows, width)
}

func unclear(why string, sample row, columns []int) error {
	var options []string
	for column, cell := range sample.cells[:min(len(sample.cells), 12)] {
		if cell != "" && (columns == nil || slices.Contains(columns, column)) {
			options = append(options, fmt.Sprintf("%d (%s)", column+1, text.Excerpt(cell)))
		}
	}
	return fmt.Errorf("%s; choose from columns %s, such as with --columns 1 or --columns 2,1", why, text.List(options, "and"))
}

func byHeadings(header row, rows []row) ([]int, error) {
	found := map[part][]int{}
	for column, heading := range header.cells {
		found[partOf(heading)] = append(found[partOf(heading)], column)
	}
	names := slices.Concat(found[whole], found[bare])
	if len(names) > 1 { // Student may be over their numbers
		names = slices.DeleteFunc(names, func(column int) bool { return !holdsWords(rows, column) })
	}
	first, last := found[given], found[family]
	switch {
	case len(first) > 1 || len(last) > 1 || len(names) > 1 && (first == nil || last == nil):
		return nil, unclear("more than one column is headed as the name", header, slices.Concat(names, first, last))
	case first != nil && last != nil:
		return []int{first[0], last[0]}, nil
	case len(names) == 1 && partOf(header.cells[names[0]]) == bare && !mostly(rows, names[0], containsAnother(slices.Concat(first, last))):
		return slices.Concat(first, names, last), nil
	case len(names) == 1:
		return names, nil
	case first == nil && last == nil:
		return nil, unclear("the columns headed as the name have none", header, nil)
	}
	return slices.Concat(first, last), nil
}

// containsAnother finds a whole name beside a column that has half of it again.
func containsAnother(halves []int) func(row, string) bool {
	return func(r row, cell string) bool { return len(halves) == 1 && strings.Contains(cell, r.cell(halves[0])) }
}

// mostly reports whether more than half of a column's cells pass a test.
func mostly(rows []row, column int, test func(r row, cell string) bool) bool {
	passed := 0
	for _, r := range rows {
		if test(r, r.cell(column)) {
			passed++
		}
	}
	return 2*passed > len(rows)
}

func holdsWords(rows []row, column int) bool {
	return mostly(rows, column, func(_ row, cell string) bool {
		return strings.ContainsFunc(cell, unicode.IsLetter) && !strings.Contains(cell, "@")
	})
}

// byContent passes over columns of numbers and addresses, and of a few values again and again, such as a form or a house.
func byContent(rows []row, width int) ([]int, error) {
	var columns []int
	for column := range width {
		if holdsWords(rows, column) {
			columns = append(columns, column)
		}
	}
	narrow := func(isNoName func(column int) bool) {
		if rest := slices.DeleteFunc(slices.Clone(columns), isNoName); len(rest) > 0 {
			columns = rest
		}
	}
	narrow(func(column int) bool {
		return mostly(rows, column, func(_ row, cell string) bool { return hasDigit(bullet().ReplaceAllString(cell, "$1")) })
	})
	narrow(func(column int) bool { return repeats(rows, column) })
	isFullName := func(_ row, cell string) bool { return strings.Contains(bullet().ReplaceAllString(cell, "$1"), " ") }
	switch {
	case len(columns) == 0:
		return nil, errors.New("no column has names in it")
	case len(rows) == 1 && len(columns) > 2:
		return nil, errors.New("it has one line with several names, or parts of one; put each pupil on a line of their own")
	case len(columns) > 2, len(columns) == 2 && mostly(rows, columns[0], isFullName):
		return nil, unclear("it has no headings, and more than one column could be the name", rows[0], columns)
	}
	return columns, nil
}

func repeats(rows []row, column int) bool {
	values := map[string]bool{}
	for _, r := range rows {
		values[strings.ToUpper(r.cell(column))] = true
	}
	isFlag := mostly(rows, column, func(_ row, cell string) bool {
		return slices.Contains([]string{"m", "f", "w", "male", "female", "yes", "no", "true", "false"}, strings.ToLower(cell))
	})
	return isFlag || len(rows) >= 3*len(values)
}
