//go:build unix

package e2e

import (
	"strings"
	"testing"

	"github.com/recess/recess/internal/testkit/browsertest"
	"github.com/recess/recess/internal/testkit/longrun"
)

func TestABrowserCopiesTheDailysResult(t *testing.T) {
	longrun.Only(t)
	t.Parallel()
	page := open(t, serveWeb(t, t.TempDir()).url+"#daily", browsertest.Laptop)
	page.See("Daily")
	page.Type("s")
	page.See("Your result", "paste it to a friend")
	browsertest.Value[bool](page, `(document.addEventListener("copy", () => window.copied = String(document.activeElement.value)), true)`)
	page.Press("Copy result")
	page.See("Copied")
	if copied := browsertest.Value[string](page, `window.copied`); !strings.HasPrefix(copied, "Recess daily") || !strings.Contains(copied, "\nPuzzle:") {
		t.Errorf("copied %q", copied)
	}
}
