package plain

import (
	"testing"

	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/rig"
)

func TestATeacherPicksARostersEncodingBySeeingItsNames(t *testing.T) {
	rig.OnFakeClock(t, func(t *testing.T, p *rig.Process) {
		c := p.NewClass("9B")
		must.Do(c.TeacherVisit.OpenWith(route.Roster))
		desk := openWindow(t, c.TeacherVisit)
		desk.enter("Name\nPupil B\xf8\xedza\ndone")
		desk.see(`\[1\] Western: Pupil Bøíza\n\[2\] Central European: Pupil Bříza`)
		desk.enter("add")
		desk.see("A whole number")
		desk.enter("1\nspelling\n2")
		desk.see("Pupil Bøíza: new.*Pupil Bříza: new")
		desk.enter("add")
		desk.see(`Pupil Bříza: \w{5}-\w{5}`)
	})
}
