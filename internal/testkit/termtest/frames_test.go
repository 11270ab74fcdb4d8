package termtest

import (
	"bufio"
	"image/color"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/charmbracelet/x/ansi"
)

func TestAFrameIsReadWholeHoweverItArrives(t *testing.T) {
	long := frameStart + strings.Repeat("sand", bufio.MaxScanTokenSize) + frameEnd
	short := frameStart + "top" + ansi.EraseLineRight + "bottom" + frameEnd
	unfinished := frameStart + "cut off"
	for name, c := range map[string]struct {
		output io.Reader
		want   []string
	}{
		"a byte at a time": {iotest.OneByteReader(strings.NewReader("ab" + short + short)), []string{"a", "b", short, short}},
		"with part of the next": {
			io.MultiReader(strings.NewReader(short+short[:3]), strings.NewReader(short[3:]+short[:12]), strings.NewReader(short[12:])),
			[]string{short, short, short},
		},
		"longer than any read":     {strings.NewReader(long), []string{long}},
		"from a program that dies": {iotest.OneByteReader(strings.NewReader(short + unfinished)), []string{short, unfinished}},
	} {
		var got []string
		frames := scanWholeFrames(c.output)
		for frames.Scan() {
			got = append(got, frames.Text())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: read %.60q, want %.60q", name, got, c.want)
		}
	}
}

func TestAProgramIsToldThatItMayMarkItsFrames(t *testing.T) {
	answers, keyboard := io.Pipe()
	Attach(t, strings.NewReader(ansi.RequestModeSynchronizedOutput), keyboard, 80, 24, color.Black)
	got, err := bufio.NewReader(answers).ReadString('y')
	if want := ansi.ReportMode(ansi.ModeSynchronizedOutput, ansi.ModeReset); got != want {
		t.Errorf("answered %q (%v), want %q", got, err, want)
	}
}
