package roster

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/recess/recess/internal/text"
)

var three = []string{"Zoë Lee", "Bob O'Neil", "José Núñez"}

func encoded(e encoding.Encoding, s string) string {
	data, _ := e.NewEncoder().String(s)
	return data
}

var sameThree = map[string]string{
	"a list":              "Zoë Lee\nBob O'Neil\nJosé Núñez",
	"untidy":              "\ufeff\r\n  Zoë   Lee \r\n\r\nBob\u00a0O'Neil\t\r\nJose\u0301 Núñez\r\n\r\n",
	"old line ends":       "Zoë Lee\rBob O'Neil\rJosé Núñez\r",
	"numbered":            "1. Zoë Lee\n2) Bob O'Neil\n3.José Núñez\n",
	"bullets":             "Class 9B\n--------\n- Zoë Lee\n- Bob O'Neil\n- José Núñez\n",
	"a title":             "9B Maths, autumn 2026\n\nZoë Lee\nBob O'Neil\nJosé Núñez\n",
	"one heading":         "Name\nZoë Lee\nBob O'Neil\nJosé Núñez\n",
	"quoted":              "\"Student Name\"\n\"Zoë Lee\"\n\"Bob O'Neil\"\n\"José Núñez\"\n",
	"two columns":         "Zoë,Lee\nBob,O'Neil\nJosé,Núñez\n",
	"surname first":       "Last name,First name\nLee,Zoë\nO'Neil,Bob\nNúñez,José\n",
	"German":              "sep=;\nNr.;Name;Vorname\n1;Lee;Zoë\n2;O'Neil;Bob\n3;Núñez;José\n",
	"Spanish":             "Nombre\tApellidos\nZoë\tLee\nBob\tO'Neil\nJosé\tNúñez\n",
	"a register":          "Class 9B,,,\nExported 2026-09-01,,,\n,,,\nStudent ID,Student,Parent name,Email\n1,Zoë Lee,A Lee,z@x\n2,Bob O'Neil,B O'Neil,b@x\n3,José Núñez,C Núñez,j@x\nTotal,3,,\n",
	"whole and half":      "Name,Surname\nZoë Lee,Lee\nBob O'Neil,O'Neil\nJosé Núñez,Núñez\n",
	"no headings, extras": "1;Zoë Lee;9B;F;z@x.org\n2;Bob O'Neil;9B;M;b@x.org\n3;José Núñez;9B;M;j@x.org\n",
	"a table":             "| First | Last |\n|---|---|\n| Zoë | Lee |\n| Bob | O'Neil |\n| José | Núñez |\n",
	"two pages":           "Pupils\nName;Form\nZoë Lee;9B\nName;Form\nBob O'Neil;9B\nJosé Núñez;9B\n",
	"Windows-1252":        encoded(charmap.Windows1252, "Name\r\nZoë Lee\r\nBob O'Neil\r\nJosé Núñez\r\n"),
	"UTF-16":              encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "First Name\tLast Name\r\nZoë\tLee\r\nBob\tO'Neil\r\nJosé\tNúñez\r\n"),
}

func TestRostersAsTeachersHaveThem(t *testing.T) {
	for kind, content := range sameThree {
		if got, err := Read([]byte(content), Options{}); err != nil || !slices.Equal(got.Names, three) {
			t.Errorf("%s: %q, %v", kind, got.Names, err)
		}
	}
}

func TestNoPupilIsTakenForAHeadingOrATitle(t *testing.T) {
	for content, want := range map[string][]string{
		"Pupil 1\nPupil 2\n":             {"Pupil 1", "Pupil 2"},
		"Ann\n\nBob\nCy\n":               {"Ann", "Bob", "Cy"},
		"Ann,Lee\nBob,Last\nCy,Day\n":    {"Ann Lee", "Bob Last", "Cy Day"},
		"Lee, Ann\nDay, Bob\n":           {"Lee, Ann", "Day, Bob"},
		"Name\nLee, Ann\nDay, Bob\n":     {"Lee, Ann", "Day, Bob"},
		"Ann\nBob Day, Jr.\nCy\n":        {"Ann", "Bob Day, Jr.", "Cy"},
		"Ann,B\nBob,C\n":                 {"Ann B", "Bob C"},
		"王芳\n=1+1\n<b>x</b>\nAnn\x1b[2J": {"王芳", "=1+1", "<b>x</b>", "Ann[2J"},
	} {
		if got, err := Read([]byte(content), Options{}); err != nil || !slices.Equal(got.Names, want) {
			t.Errorf("%q: %q, %v", content, got.Names, err)
		}
	}
}

func TestWhatIsUnclearIsRefusedWithTheWayToSettleIt(t *testing.T) {
	for _, c := range []struct {
		content, want string
		options       Options
		names         []string
	}{
		{"Ann Lee,Pat Lee\nBob Day,Sam Day\n", "more than one column could be the name; choose from columns 1 (Ann Lee) and 2 (Pat Lee)", Options{Columns: []int{1}}, []string{"Ann Lee", "Bob Day"}},
		{"Lee;Ann;Red\nDay;Bob;Blue\n", "--columns 2,1", Options{Columns: []int{2, 1}}, []string{"Ann Lee", "Bob Day"}},
		{"Oppilas,Ikä\nAnn,12\nBob,13\n", "no heading says", Options{Columns: []int{1}}, []string{"Ann", "Bob"}},
		{"Name,Name\nAnn,Pat\nBob,Sam\n", "more than one column is headed", Options{Columns: []int{1}}, []string{"Ann", "Bob"}},
		{encoded(charmap.Windows1251, "Анна\nБорис\n"), "--encoding", Options{Encoding: "windows-1251"}, []string{"Анна", "Борис"}},
		{encoded(charmap.Macintosh, "José\rZoë\r"), "--encoding", Options{Encoding: "macintosh"}, []string{"José", "Zoë"}},
		{content: "Ann, Bob, Cy", want: "a line of their own"},
		{content: "Ann\n\"Bob\nCy\n", want: "line 2 opens a quote"},
		{content: "Name\n", want: "no names"},
		{content: "1,2\n3,4\n", want: "no column has names"},
		{content: "PK\x03\x04", want: "save it as CSV"},
		{content: strings.Repeat("Ann\n", MaxSize), want: "larger than 1 MB"},
	} {
		if got, err := Read([]byte(c.content), Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %q, %v, want %q", text.Excerpt(c.content), got.Names, err, c.want)
		}
		if got, err := Read([]byte(c.content), c.options); c.names != nil && (err != nil || !slices.Equal(got.Names, c.names)) {
			t.Errorf("%q with %+v: %q, %v", c.content, c.options, got.Names, err)
		}
	}
}

func TestEveryLineThatIsLeftOutOrChangedIsTold(t *testing.T) {
	got, _ := Read([]byte("Class 9B\nID,Name\n1,\n2,Maximiliane von Hohenzollern\nTotal,2\n"), Options{})
	want := []string{
		"line 1 is left out as a title: Class 9B",
		"line 5 is left out as a total: Total 2",
		"line 3 is left out as it has no name: 1",
		"the name on line 4 is shortened to Maximiliane von Hohenzol",
	}
	if !slices.Equal(got.Notes, want) {
		t.Errorf("%q", got.Notes)
	}
}

func FuzzRead(f *testing.F) {
	for _, content := range sameThree {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		got, _ := Read(data, Options{})
		for _, name := range got.Names {
			if name == "" || text.Clean(name) != name || len([]rune(name)) > text.MaxName {
				t.Errorf("%q is no name", name)
			}
		}
	})
}

func TestEmptyColumnsAreReadAndTooManyFullOnesRefused(t *testing.T) {
	commas := strings.Repeat(",", 20_000)
	read, err := Read([]byte("Ann Lee"+commas+"\nBob Ray"+commas+"\n"), Options{})
	if err != nil || !slices.Equal(read.Names, []string{"Ann Lee", "Bob Ray"}) {
		t.Errorf("%q, %v", read.Names, err)
	}
	for content, want := range map[string]string{
		"Ann Lee\n" + strings.Repeat("a,", 20_000): "line 2 has more than 256 columns",
		strings.Repeat("Ann Lee\n", mostRows+1):    "more than 2000 lines",
	} {
		if _, err := Read([]byte(content), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
