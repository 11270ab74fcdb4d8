//go:build unix

package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/testkit/browsertest"
	"github.com/recess/recess/internal/testkit/longrun"
)

// Ann works in a browser, Bob stops halfway over SSH, Cy is here and does nothing, and Di is away.
func TestATabletRunsAWholePlanForPupilsInABrowserAndOverSSH(t *testing.T) {
	longrun.Only(t)
	t.Parallel()
	data := t.TempDir()
	enrolled := addClass(t, data, "Ann", "Bob", "Cy", "Di")
	s := serveWeb(t, data, "--class-only", "--max-animations", "1")
	desk := open(t, s.url, browsertest.Tablet)
	signIn(desk, enrolled.Teacher)
	ann := open(t, s.url, browsertest.Phone)
	signIn(ann, enrolled.Pupils[0].Code)
	bob := overSSH(t, s.port, "signin "+enrolled.Pupils[1].Code, false)
	cy := overSSH(t, s.port, "signin "+enrolled.Pupils[2].Code, false)
	desk.See("3 of 4 here")

	output(data, "", "class", "plan", "9B", "chance")
	for round := 1; nextRound(ann, round); round++ {
		ann.Type("4", browsertest.Enter)
	}
	bob.See("round 1 · your move")
	bob.Type("4", enter)
	bob.See("round 2")
	const quizStep, lastStep = 5, 6
	for step := 2; step <= lastStep; step++ {
		desk.See(fmt.Sprintf("Step %d of", step-1))
		desk.Press("Next step")
		if step <= quizStep {
			called := fmt.Sprint("has set Task ", step)
			ann.See(called)
			bob.See(called)
			cy.See(called)
		}
		for question := 1; step == quizStep && question <= 8; question++ {
			ann.See(fmt.Sprint(question, " of 8"))
			ann.Type("1", browsertest.Enter)
		}
	}
	ann.See("The quiz is done.")
	bob.Type("1", enter)
	bob.See("2 of 8")
	desk.Press("End lesson")
	desk.Press("Yes")
	desk.See("The lesson is over")

	want := [][]class.Note{{"", ""}, {"unfinished", "unfinished"}, {"did nothing", "did nothing"}, {"away", "away"}}
	rows := runJSON[[]class.GradebookRow](data, "class", "marks", "9B", "--gradebook")
	for i := range want {
		row := rows[i]
		ofGameAndQuiz := []class.Note{row.Notes[0], row.Notes[quizStep-1]}
		if !slices.Equal(ofGameAndQuiz, want[i]) || (row.Marks[0] != nil) != (row.Name == "Ann") {
			t.Errorf("%s has the notes %q, and %v for the game", row.Name, row.Notes, row.Marks[0])
		}
	}
}
