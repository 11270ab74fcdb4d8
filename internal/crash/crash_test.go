package crash

import (
	"errors"
	"io"
	"log/slog"
	"strings"
	"testing"
)

func TestOnlyAPanicIsLoggedAndItsDetailsStayInTheLog(t *testing.T) {
	var logged strings.Builder
	log := slog.New(slog.NewTextHandler(&logged, nil))
	if err := Try(log, func() error { return io.EOF }); !errors.Is(err, io.EOF) || logged.Len() > 0 {
		t.Errorf("an ordinary failure gave %v, and logged %q", err, logged.String())
	}
	if err := Try(log, func() error { panic("oops") }); !errors.Is(err, ErrLogged) || strings.Contains(err.Error(), "oops") {
		t.Errorf("a panic gave %v", err)
	}
	if !strings.Contains(logged.String(), "oops") || !strings.Contains(logged.String(), "crash_test.go") {
		t.Errorf("the log lacks the cause or the stack: %s", logged.String())
	}
}
