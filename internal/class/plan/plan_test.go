package plan

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/recess/recess/internal/testkit/must"
)

const onePlan = "title = \"Café\"\n[[step]]\ntitle = \"One\"\nminutes = 5\nsay = \"\"\"\nTwo\n  lines\\u001b\"\"\"\n"

func TestAPlanAsAnEditorSavesItReadsLikeACleanOne(t *testing.T) {
	windows := strings.ReplaceAll(onePlan, "\n", "\r\n")
	wide := must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows))
	for _, source := range []string{onePlan, "\ufeff" + windows, wide} {
		if read, err := Parse("x", []byte(source)); err != nil || read.Title != "Café" || read.Steps[0].Say != "Two lines" {
			t.Errorf("%+v, %v", read, err)
		}
	}
}

func TestABadPlanIsRefusedWithItsLineOrStep(t *testing.T) {
	for source, want := range map[string]string{
		"":                                  "from 1 to 30 steps",
		"[[step]]\ntitle = 'A'\nminuts = 3": `line 3: there is no key "step.minuts"`,
		"[[step]]\ntitle = 'A\nminutes = 3": "line 2:",
		"[[step]]\ntitle = 'A'":             "step 1: it needs its minutes",
		"[[step]]\nminutes = 3":             "step 1: it needs a title",
		"[[step]]\ntitle = 'A'\nminutes = 3\nsay = '" + strings.Repeat("x", longestText+1) + "'": "step 1: what it says has over 300",
		"[[step]]\ntitle = 'B\xf8\xedza'\nminutes = 3":                                           "line 2 is not UTF-8",
		strings.Repeat(" ", MaxSize+1):                                                           "up to 16 kB",
	} {
		if _, err := Parse("x", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
