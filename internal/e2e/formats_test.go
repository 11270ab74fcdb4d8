//go:build unix

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/recess/recess/internal/testkit/must"
)

// Each folder in testdata/formats has a database as Recess wrote it in that format, and the results
// that it printed then. Each grew from the one before, and the first from the released one.
// Never regenerate them: a new format gets a new folder, and a line in formats.
const formatsFolder = "testdata/formats"

// The codes and the cookie that were given out when the databases were made.
const (
	mergedGuestCode = "NF2T-7GAR-YKJQ-MGNS"
	teacherCode     = "QGMT-JC4N-RFJF-CZ5G"
	pupilCode       = "RJQQR-MEFXB"
	pupilsCookie    = "QKWKTF34UW4OLWBCNULJXMEWJI"
)

// formats has a check for what was first stored in each.
var formats = map[int]func(t *testing.T, data string, s webServer){
	2: func(t *testing.T, _ string, s webServer) {
		wantText(t, remoteOutput(dial(s.port, "anybody"), "12\n"+mergedGuestCode+"\n11\n", ""),
			"Welcome back, zoe.", "Continue Sandcastles", "1. ann: 8 points")
	},
	3: func(t *testing.T, data string, _ webServer) {
		wantText(t, output(data, "settings\n"), "Drawing: ASCII")
	},
	4: func(t *testing.T, data string, _ webServer) {
		wantText(t, output(data, "settings\n1\nladder\n"), "Mouse: off", "You have 6 of 45 stars.", "Subtract a Square against Pip: 1 of 3")
	},
	5: func(t *testing.T, data string, _ webServer) {
		wantText(t, output(data, "", "tour"), "beach 2 of 7", "130 points, 3 lives", "Shell", "== Round 2 ==")
	},
	6: func(t *testing.T, data string, _ webServer) {
		wantText(t, output(data, "", "learn", "leave-one"), "step 2 of 4")
		wantText(t, output(data, "2\n", "workshop"), "Garden", "rake, 3 to 9")
		wantText(t, output(data, "", "player", "export", "1"), `"date":"2026-12-25","puzzle":"","picks":"~~~~~~~~++","accuracy":94`)
	},
	7: func(t *testing.T, data string, s webServer) {
		signedIn := func(code, input string) string {
			session := overSSH(t, s.port, "signin "+code, true)
			session.Type(input, "quit\n")
			session.Ended()
			return session.Raw()
		}
		wantText(t, output(data, "", "class", "marks", "9B", "--csv"), "9,Ann Lee,1,won,1,1,1,false,22,")
		wantText(t, signedIn(pupilCode, "hint\n"), "Room DSWB", "== Round 3 ==", "has help locked")
		wantText(t, signedIn(teacherCode, "standings\n"), "Desk 9B", "round 1: 1 pair still playing")
		wantText(t, output(data, "", "player", "list", "--json"), `"name":"Cy Diaz","kind":"pupil","class":"9B","games":0,"banned":true`)
	},
	8: func(t *testing.T, _ string, s webServer) {
		request := must.Get(http.NewRequestWithContext(t.Context(), http.MethodPost, s.url+"enter", nil))
		request.AddCookie(&http.Cookie{Name: "recess-browser", Value: pupilsCookie})
		answer := must.Get(http.DefaultClient.Do(request))
		defer func() { _ = answer.Body.Close() }()
		wantText(t, string(must.Get(io.ReadAll(answer.Body))), `"signedIn":true`)
	},
}

func TestEachFrozenFormatOpensWhole(t *testing.T) {
	t.Parallel()
	for format := range formats {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) {
			t.Parallel()
			folder := filepath.Join(formatsFolder, fmt.Sprint(format))
			data := dataFrom(t, folder)
			if stored := formatOf(data); stored != format {
				t.Fatalf("the file is in format %d", stored)
			}
			if got := output(data, "", "results", "--csv"); got != string(must.Get(os.ReadFile(filepath.Join(folder, "results.csv")))) {
				t.Errorf("the results have changed to:\n%s", got)
			}
			s := serveWeb(t, data)
			for earlier := 2; earlier <= format; earlier++ {
				formats[earlier](t, data, s)
			}
		})
	}
}

func TestTheNewestFormatIsFrozen(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	output(data, "1\n1\n", "marbles", "--heaps", "2")
	if newest := formatOf(data); formats[newest] == nil {
		t.Errorf("format %d needs a folder in %s", newest, formatsFolder)
	}
}

func TestRecordsWithBeachsChoicesAndPrizesImportWhole(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"choices.json", "tour.json"} {
		data := t.TempDir()
		record := string(must.Get(os.ReadFile(filepath.Join(formatsFolder, "5", name))))
		output(data, record, "import", "-")
		if again := output(data, "", "export", "1"); again != record {
			t.Errorf("%s came back as:\n%s", name, again)
		}
	}
}
