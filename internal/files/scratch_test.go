package files

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/recess/recess/internal/testkit/must"
)

func TestASaveRemovesWhatAKilledOneLeftAndNothingElse(t *testing.T) {
	folder := t.TempDir()
	fill := func(path string) {
		must.Do(os.MkdirAll(path, 0o700))
		must.Do(os.WriteFile(filepath.Join(path, "names"), []byte("Ann"), 0o600))
	}
	running := must.Get(NewScratch(folder))
	defer running.Remove()
	fill(running.Path)
	fill(filepath.Join(folder, ".copying-1"))
	fill(filepath.Join(folder, ".copying-mine"))
	fill(filepath.Join(folder, "mine"))
	must.Do(os.WriteFile(filepath.Join(folder, ".copying-2"), []byte(filepath.Join(folder, "mine")), 0o600))

	must.Do(Create(filepath.Join(folder, "slips.html"), nil))
	var left []string
	for _, entry := range must.Get(os.ReadDir(folder)) {
		left = append(left, entry.Name())
	}
	want := []string{filepath.Base(running.Path), ".copying-2", ".copying-mine", "mine", "slips.html"}
	slices.Sort(want)
	if !slices.Equal(left, want) {
		t.Errorf("the folder has %q, not %q", left, want)
	}
}
