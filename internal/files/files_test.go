package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/recess/recess/internal/testkit/must"
)

func TestAFileIsReplacedOnlyWhenAskedAndNothingIsLeftBesideIt(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "kit.toml")
	must.Do(Write(path, []byte("first"), false))
	if err := Write(path, []byte("second"), false); !errors.Is(err, fs.ErrExist) || string(must.Get(Read(path, 99))) != "first" {
		t.Errorf("without leave to replace it: %v", err)
	}
	must.Do(Write(path, []byte("third"), true))
	if got, entries := string(must.Get(Read(path, 99))), must.Get(os.ReadDir(folder)); got != "third" || len(entries) != 1 {
		t.Errorf("the file has %q, among %v", got, entries)
	}
}

func TestAFailedWriteNamesThePathThatWasAskedFor(t *testing.T) {
	folder := t.TempDir()
	for _, path := range []string{folder, filepath.Join(folder, "missing", "kit.toml")} {
		if err := Write(path, nil, true); err == nil || !strings.HasPrefix(err.Error(), path+" ") {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestAReadStopsOneBytePastItsLimit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large")
	must.Do(Create(path, make([]byte, 1000)))
	if got := len(must.Get(Read(path, 10))); got != 11 {
		t.Errorf("%d bytes were read", got)
	}
}

func TestNoCellOfACSVIsAFormula(t *testing.T) {
	var out strings.Builder
	must.Do(WriteCSV(&out, [][]string{{"=1+1", "+x", "-x", "@x", "a=b", ""}}, true))
	if want := "\ufeff'=1+1,'+x,'-x,'@x,a=b,\n"; out.String() != want {
		t.Errorf("got %q", out.String())
	}
}
