package keys

import (
	"os"
	"strings"
	"testing"

	"github.com/recess/recess/internal/testkit/must"
)

// There are too few letters for every action to have its own, but the ones that players learn by heart do.
func TestTheLettersOfAGameMeanNothingElse(t *testing.T) {
	source := string(must.Get(os.ReadFile("keys.go")))
	for _, letter := range strings.Split("hjklqtuvmroxd?", "") {
		if bound := strings.Count(source, `, "`+letter+`")`) + strings.Count(source, `, "`+letter+`",`); bound != 1 {
			t.Errorf("%s is bound %d times", letter, bound)
		}
	}
}
