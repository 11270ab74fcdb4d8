package term

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/recess/recess/internal/testkit/must"
)

func TestOnlyALoneEightBitControlIsRespelled(t *testing.T) {
	const typed, want = "\x9bAě\x9b\x9b✛盛😛\xe0\x9b\xc4a\x9b", "\x1b[Aě\x1b[\x1b[✛盛😛\xe0\x1b[\xc4a\x1b["
	path := filepath.Join(t.TempDir(), "typed")
	must.Do(os.WriteFile(path, []byte(typed), 0o600))
	for size := 2; size <= 2*len(typed); size++ {
		in := &Input{File: must.Get(os.Open(path))}
		var got []byte
		piece := make([]byte, size)
		for n, err := in.Read(piece); err == nil; n, err = in.Read(piece) {
			got = append(got, piece[:n]...)
		}
		must.Do(in.Close())
		if string(got) != want {
			t.Fatalf("in reads of %d: %q", size, got)
		}
	}
}
