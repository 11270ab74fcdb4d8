package bot

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/testkit/must"
)

func TestAFolderGivesItsProgramsAndThenTheYardsticks(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"ann.py", "bob/bot.CPP", "bob/old/bot.cpp", "notes.txt", "._ann.py", ".git/hook.py", "other/Sage"} {
		must.Do(os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		must.Do(os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}
	var names []string
	for _, entrant := range must.Get(FindEntrants([]string{folder, filepath.Join(folder, "ann.py"), filepath.Join(folder, "other", "Sage")})) {
		names = append(names, entrant.Name)
	}
	if want := []string{"ann.py", "bob/bot.CPP", "ann.py 2", "Sage 2", "Robin", "Sage"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
	if _, err := FindEntrants([]string{filepath.Join(folder, "other")}); err == nil || !strings.Contains(err.Error(), "has no file that ends in .py") {
		t.Errorf("got %v", err)
	}
}

func TestEqualProgramsDrawLevelAndOneThatFailsForfeits(t *testing.T) {
	for _, name := range []game.Name{marbles.Name, castle.Name} {
		exam := usualExam(name)
		report := exam.grade(arbitrary(exam, game.Seed(1).Dice(0, 0, game.ForPick)))
		league := League{Exam: exam, Deals: 15, Entrants: []*Entrant{
			{Name: "one", Report: report}, {Name: "twin", Report: report}, {Name: "broken", Failure: errors.New("it crashed")}, {Name: "Sage", Level: game.MaxLevel},
		}}
		table := Table{}
		for _, fixture := range league.Fixtures() {
			table.Add(must.Get(league.Play(fixture)))
		}
		// The twins score alike only if every pair has the same deals and dice, from both sides.
		standings := table.Standings()
		var rows []string
		points := 0.0
		for _, s := range standings {
			rows = append(rows, fmt.Sprint(s.Place, " ", s.Name, " ", s.Games, " ", s.Problem))
			points += s.Points
		}
		if want := []string{"1 Sage 90 ", "2 one 90 ", "2 twin 90 ", "4 broken 90 it crashed"}; !slices.Equal(rows, want) || points != 6*30 {
			t.Errorf("%s has %q, and %v points", name, rows, points)
		}
		if one, broken := standings[1], standings[3]; one.Forfeits == 0 || *one.Grade != report.Grade || broken.Forfeits != 90 || broken.Points != 0 {
			t.Errorf("%s has %+v", name, standings)
		}
	}
}
