package form

import (
	"errors"
	"testing"
)

func TestAChoiceShowsNamesAndSetsValues(t *testing.T) {
	chosen := 0
	field := Number("Heaps", "", 3, 5, 4, func(n int) { chosen = n })
	field.Choose(2)
	if field.IsText() || field.Value() != "4" || chosen != 5 {
		t.Errorf("it shows %q, and has set %d", field.Value(), chosen)
	}
}

func TestTextIsReadOnlyOnSubmittingAndKeptIfItIsRefused(t *testing.T) {
	var typed, read string
	refusal := errors.New("not a number")
	field := Typed("Seed", "", "any", 20, &typed, func(text string) error {
		read = text
		return refusal
	})
	field.Edit(" x ")
	if read != "" || field.Value() != "any" {
		t.Errorf("before submitting it has read %q, and shows %q", read, field.Value())
	}
	if err := Read([]Field{{}, field}); !errors.Is(err, refusal) || read != "x" || typed != " x " {
		t.Errorf("%v: it has read %q, and kept %q", err, read, typed)
	}
}
