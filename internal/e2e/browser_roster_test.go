//go:build unix

package e2e

import (
	"testing"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/testkit/browsertest"
	"github.com/recess/recess/internal/testkit/longrun"
)

func TestATabletPicksTheEncodingOfTheRosterThatItUploads(t *testing.T) {
	longrun.Only(t)
	t.Parallel()
	data := t.TempDir()
	enrolled := runJSON[class.Enrolment](data, "class", "add", "9B")
	desk := open(t, serveWeb(t, data, "--class-only").url, browsertest.Tablet)
	signIn(desk, enrolled.Teacher)
	desk.Press("Add pupils")
	desk.See("Or choose a file")
	desk.ChooseFile("#file", []byte("Name\r\nPupil B\xf8\xedza\r\n"))
	desk.See("Pupil Bøíza", "Pupil Bříza")
	desk.Tap("Central European")
	desk.Press("This one")
	desk.Press("Add 1 pupil")
	desk.Match(`Pupil Bříza +\w{5}-\w{5}`)
}
