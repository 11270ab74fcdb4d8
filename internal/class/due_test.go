package class

import (
	"strings"
	"testing"
	"time"
)

func TestDueDates(t *testing.T) {
	friday := time.Date(2027, 1, 1, 23, 0, 0, 0, time.UTC)
	for typed, want := range map[string]string{
		"2027-01-08": "2027-01-08", "2027/1/8": "2027-01-08", "8.1.2027": "2027-01-08", "8 jan 2027": "2027-01-08", "January 8, 2027": "2027-01-08",
		"Today": "2027-01-01", "tomorrow": "2027-01-02", "Fri": "2027-01-08", "monday": "2027-01-04", "13/1/2027": "2027-01-13", "1/13/2027": "2027-01-13",
		"01/02/2027": "write 2027-02-01 or 2027-01-02", "2027-02-30": "a due date is like", "": "a due date is like",
	} {
		got, err := ReadDue(typed, friday)
		if string(got) != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: %q, %v", typed, got, err)
		}
	}
}
