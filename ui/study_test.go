//go:build unix

package ui

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/learn/workshop"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/testkit/must"
)

func openingWith(t *testing.T, opening session.Opening) Options {
	v := session.NewServices(store.InMemory(), session.Config{}).Local(t.Context())
	v.Opening = opening
	return Options{NoAnimation: true, Visit: v}
}

// heapBelow waits for the first heap to be shown smaller than it was.
func (s screen) heapBelow(was int) (heap int) {
	shown := regexp.MustCompile(`Heap 1   (\d+)`)
	s.Until("a smaller heap", func(screen string, _ bool) bool {
		_, err := fmt.Sscanf(shown.FindString(screen), "Heap 1 %d", &heap)
		return err == nil && heap < was
	})
	return heap
}

func TestAWrongAnswerInALessonIsPlayedOutAndProgressIsKept(t *testing.T) {
	t.Parallel()
	s := run(t, openingWith(t, session.Opening{Page: session.LearnPage}), color.Black)
	s.See("0 of 11 passed")
	s.Type(enter)
	s.See("So try to leave exactly one.", "step 1 of 4 · 1 of 3")
	s.Type(enter)
	s.See("That leaves 4, which is hot: the next to move can win. Sage took 1")
	s.Type(enter, enter)
	s.See("Sage wins.", "to take 4")
	for round, take := range []string{"4", "9", "25"} {
		s.Type(enter)
		s.See(fmt.Sprint(round+1, " of 3"), "Your move.")
		s.Type(take, enter)
		s.See("You win!")
	}
	s.Type(enter, esc)
	s.See("Learn", "step 2 of 4")
}

// answerWell gives a lesson's task its best move or, where it has choices, the next of those.
func (d *driver) answerWell(l *lessonView, tries int) {
	task := l.run.View()
	if wantsMove(task) {
		l.board.picker.Point(l.board.scene(task, l.window), game.Rate(task.State, task.Seat).Best().Move)
	} else if task.Choices != nil {
		l.board.choice = tries % len(task.Choices)
	}
	d.press("⏎")
}

func TestEveryLessonFitsEveryWindow(t *testing.T) {
	t.Parallel()
	for _, lesson := range learn.Lessons() {
		d := drive(t, openingWith(t, session.Opening{Lesson: &lesson}))
		l := d.top().(*lessonView)
		checked := map[string]bool{}
		for tries := 0; !l.run.Passed && tries < 300; tries++ {
			if state := fmt.Sprint(l.run.Step(), l.run.View().Outcome); !checked[state] {
				checked[state] = true
				d.see(lesson.Title)
				d.checkFit()
			}
			d.answerWell(l, tries)
		}
		if l.run.Passed {
			d.tour(stop{"", "Lesson passed"})
		}
	}
}

func TestPuzzlesGetHarder(t *testing.T) {
	t.Parallel()
	s := run(t, openingWith(t, session.Opening{Page: session.PuzzlesPage}), color.Black)
	for solved := range 2 {
		s.See("grade 1 of 10", "Find the move that wins")
		for heap := s.heapBelow(marbles.MaxMarbles); heap > 0; heap = s.heapBelow(heap) {
			s.Type(strconv.Itoa(must.Get(marbles.Solve([]int{heap}, marbles.LastLoses)).Moves[0].Count), enter)
		}
		s.See("Solved!")
		s.Match(`(?s)Solved unaided +` + strconv.Itoa(solved+1))
		s.Type("n")
	}
	s.See("Sandcastles", "Which tool is best?")
	s.Type("n")
	s.See("grade 2 of 10")
}

func TestTheDailyFromItsPuzzleToItsResult(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	v := must.Get(session.NewServices(store.InMemory(), session.Config{}).Connect("", nil).Visit(ctx, session.Credentials{Key: []byte("key"), Name: strings.Repeat("名", 24)}))
	v.Opening.Page = session.DailyPage
	d := drive(t, Options{NoAnimation: true, Visit: v})
	d.tour(
		stop{"", "not tried.*Nobody here.*server's clock"},
		stop{"⏎", "Daily puzzle.*Find the move that wins"},
		stop{"t", "A hint counts as a miss"},
		stop{"yt⏎", "Right so far"},
		stop{"⎋", "The puzzle +missed"},
		stop{"⏎", "daily.*round 1 · your move"},
	)
	for round := 2; !strings.Contains(d.screen(), "game over"); round++ {
		d.press("4⏎")
		d.see(fmt.Sprintf("round %d · your move|game over", round))
	}
	d.tour(
		stop{"", `Your daily's score: \d+%`},
		stop{"n", `1 名.*Puzzle: missed.*Picks: \d+% [+~x]+`},
		stop{"s", "Recess daily.*Select it"},
	)
	if d.Frame().Mouse {
		t.Error("the mouse cannot select the result")
	}
	d.tour(stop{"⎋⏎", "game over"}, stop{"⎋⎋", "Daily ✓"})
}

func TestTheCoachSaysWhyAndAMistakeLeadsToItsLesson(t *testing.T) {
	t.Parallel()
	plan := heaps(4, 10)
	plan.Level = game.MaxLevel
	s := gameScreen(t, plan)
	s.Type("c", down)
	s.See("value 2", "value 0→2", "The values match: cold")
	s.Type("9", enter)
	s.See("took 4 from heap 1")
	s.Type("v")
	s.See("Review")
	s.Type("w")
	s.See("That threw the win away.", "Now the reply", "e lesson")
	s.Type("e")
	s.See("Match the values", "step 1 of 4")

	s = gameScreen(t, seeded(castle.Name, 1))
	s.Type("c", down)
	s.See("46.3%✓", "It is close.")
}

func TestTheWorkshopKeepsWhatIsTypedAndPlaysIt(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "k.toml")
	options := openingWith(t, session.Opening{})
	options.Visit.Opening.Bench = must.Get(workshop.FromFile(options.Visit.Account, path))
	must.Do(os.WriteFile(path, []byte("precious"), 0o600))
	s := run(t, options, color.Black)
	s.See("Workshop", "mean 15.0, spread 8.4", "Rounds to 100 feet", "Every tool has its moment")
	s.Type("40", enter)
	s.See("✗40", "min 40 is above max 29")
	s.Type("p")
	s.See("Tool 1: min 40")
	s.Type(right, "60", enter)
	s.See("mean 50.0", "makes the other tools pointless")
	s.Type("s", enter)
	s.See("Replace it?")
	s.Type("n", esc)
	s.See("mean 50.0")
	if string(must.Get(os.ReadFile(path))) != "precious" {
		t.Error("the file was replaced without a yes")
	}
	s.Type("s", enter)
	s.See("Replace it?")
	s.Type("y")
	s.See("Saved as")
	if kit := must.Get(castle.ParseKit(must.Get(os.ReadFile(path)))); kit.Tools[0].Max != 60 {
		t.Errorf("%+v", kit)
	}
	s.Type("p")
	s.See("round 1 · your move", "40 to 60")
}

func TestTheWorkshopFitsEveryWindow(t *testing.T) {
	t.Parallel()
	d := drive(t, openingWith(t, session.Opening{Page: session.WorkshopPage}))
	d.tour(
		stop{"", "A new kit"},
		stop{"⏎", "Every tool has its moment"},
		stop{"999", "min 999 is above"},
		stop{"⏎a" + strings.Repeat("名", 32), "longer than 24"},
		stop{"⏎dy" + strings.Repeat("a⏎", 26) + "a", "at most 30 tools"},
		stop{"⎋", "My kit +1 bad value"},
		stop{"d", "Delete My kit for good"},
	)
}
