//go:build unix

package ui

import (
	"fmt"
	"strings"
	"testing"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/rig"
)

// classroom is a class of 31 with long names, and a way to sign in to it.
type classroom struct {
	class.Enrolment
	t        *testing.T
	services *session.Services
}

func newClassroom(t *testing.T) classroom {
	c := classroom{t: t, services: session.NewServices(store.InMemory(), session.Config{})}
	must.Do(c.services.Serve(t.Context()))
	names := []string{strings.Repeat("名", 24)}
	for i := range 30 {
		names = append(names, fmt.Sprint("Maximiliane Longname ", i))
	}
	c.Enrolment = must.Get(c.services.School.Enrol(t.Context(), "Year 9 Set B Mathematics", names))
	return c
}

func (c classroom) signIn(code string) *driver {
	v := must.Get(c.services.Connect("", func(error) {}).Visit(c.t.Context(), session.Credentials{Code: code}))
	v.OpenUsual()
	return drive(c.t, Options{NoAnimation: true, Visit: v})
}

func TestTheDeskAndItsPupilsFitEveryWindow(t *testing.T) {
	t.Parallel()
	c := newClassroom(t)
	desk := c.signIn(c.Teacher)
	desk.tour(stop{"", "0 of 31 here.*Nothing has been set"}, stop{"h", "signin YOUR-CODE"}, stop{"h", "no marks yet"})
	pupil, rival := c.signIn(c.Pupils[0].Code), c.signIn(c.Pupils[1].Code)
	c.signIn(c.Pupils[2].Code)

	desk.tour(stop{"sh↓l", "Set a task.*A lesson.*Hot and cold"}, stop{"⏎", "3 of 31 here.*cold.*heap"})
	pupil.tour(stop{"", "the class's vote"}, stop{"c" + strings.Repeat("⏎", 25), "Not yet"})
	desk.tour(stop{"", "1 voted · 3 of 31 here"}, stop{"j", "1 of 31 have voted"}, stop{" y", "The answers are out"})
	pupil.tour(stop{"", "The vote is over"}, stop{"⏎", "You had 10 of 24"}, stop{"⎋", "▸ Task 1 +unfinished"})

	desk.tour(stop{"n⏎", "not paired|the bye"}, stop{"=", "Correct a result"}, stop{"⎋n", "Still playing: 1 pair"}, stop{"nl", "unfinished 10/24"})
	desk.tour(stop{"s↓↓↓↓↓↓friday⏎", "Homework 2 is set"}, stop{"xy", "The tournament is over"}, stop{"llp", "paused.*Homework 2"})
	rival.tour(stop{"⏎⎋", "Paused"})
	desk.tour(stop{"pi", "Pupil 31|Pupil 1"})
	rival.see("Your teacher has set Task 1") // a call waits for the end of a pause
	rival.tour(stop{"⎋", "Homework 2.*All tasks.*Tournament +standings"}, stop{"jj⏎", "final standings"})
}

func TestACallLosesNothingAndALockClosesWhatIsOpen(t *testing.T) {
	t.Parallel()
	c := newClassroom(t)
	desk := c.signIn(c.Teacher).visit.Class.Desk()
	pupil := c.signIn(c.Pupils[1].Code)
	pupil.press("⏎c")
	pupil.see("Coach on")
	pupil.press("2")
	pupil.see("Typed: 2")
	must.Get(desk.SetTask(t.Context(), rig.LessonTask("averages")))
	pupil.see("Averages and spread.*Your teacher has set Task 1")
	pupil.press("⎋")
	pupil.see("Typed: 2")

	pupil.press("m")
	pupil.see("Map.*whoever")
	must.Do(desk.Lock(t.Context(), true))
	pupil.see("Subtract a Square.*There is no hint")
	if screen := pupil.screen(); strings.Contains(screen, "value") || strings.Contains(screen, "t hint") {
		t.Errorf("the coach is still there:\n%s", screen)
	}
}

func TestAGuestSignsInFromTheMenu(t *testing.T) {
	t.Parallel()
	c := newClassroom(t)
	guest := c.signIn("")
	guest.tour(stop{"kk⏎", "Class code"}, stop{"x⏎", "Nobody has that code"})
	guest.press("⎋⏎" + c.Teacher + "⏎")
	guest.see("Desk.*Welcome, Teacher")
	guest.press("⎋")
	guest.see("▸ Desk")
}
