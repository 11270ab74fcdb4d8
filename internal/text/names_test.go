package text

import (
	"slices"
	"testing"
)

func TestANameCanBeSeen(t *testing.T) {
	for typed, want := range map[string]string{
		"\u3164": "", "\u2800\uffa0 \u115f": "", "\u200d\ufe0f": "", "\u0301": "", "a\u3164b": "a b",
		"Zoë": "Zoë", "❤\ufe0f": "❤\ufe0f", "👩\u200d🚀": "👩\u200d🚀",
	} {
		if got := Name(typed); got != want {
			t.Errorf("%+q is named %+q", typed, got)
		}
		if standsIn := Visible(typed) == "Unnamed"; standsIn != (want == "") {
			t.Errorf("%+q, once stored, shows as %+q", typed, Visible(typed))
		}
	}
}

func TestTwinsAreNumbered(t *testing.T) {
	got := AllDistinct([]string{"Zoë", "zoe\u0308", "Ｚoë", "Zoë 2", "Zoe", "", ""})
	want := []string{"Zoë", "zoe\u0308 3", "Ｚoë 4", "Zoë 2", "Zoe", "", ""}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
