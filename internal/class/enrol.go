package class

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/passcode"
	"github.com/recess/recess/internal/text"
)

// MostPupils is the size of the largest class.
const MostPupils = 500

// Enrolment is what adding names to a class comes to.
type Enrolment struct {
	Class string `json:"class"`
	// Teacher is the teacher's code, if the class has just been made.
	Teacher string `json:"teacher,omitempty"`
	Pupils  []Slip `json:"pupils"`
}

// Enrol adds those of the names that are new to a class, which it makes if need be.
func (s *School) Enrol(ctx context.Context, className string, names []string) (Enrolment, error) {
	name := text.Name(className)
	if name == "" {
		return Enrolment{}, errors.New("give the class a name, such as 9B")
	}
	desk, err := s.HostDesk(ctx, name)
	if err == nil {
		return desk.AddPupils(ctx, names)
	}
	if !errors.Is(err, model.ErrNoClass) {
		return Enrolment{}, err
	}
	teacher := issue(passcode.ForGuest())
	intake := newIntake(names)
	class, err := s.store.EditClass(ctx, 0, func(class *model.Class) error {
		class.Name = name
		class.Teacher = model.Member{Identity: model.NewTeacher(), Name: "Teacher", Code: teacher.hash}
		return intake.addTo(class)
	})
	if err != nil {
		return Enrolment{}, err
	}
	return Enrolment{Class: name, Teacher: teacher.shown, Pupils: intake.slips(&class)}, nil
}

// AddPupils adds those of the names that the class lacks, and puts back any who had been removed.
func (d *Desk) AddPupils(ctx context.Context, names []string) (Enrolment, error) {
	intake := newIntake(names)
	err := d.act(ctx, func(class *model.Class) (undoStep, error) {
		return undoStep{"adding " + text.Count(len(names), "pupil"), intake.removeFrom}, intake.addTo(class)
	})
	if err != nil {
		return Enrolment{}, err
	}
	class, err := d.Class(ctx)
	return Enrolment{Class: class.Name, Pupils: intake.slips(&class)}, err
}

// intake is some names, each with a code in case it turns out to be new. Hashing is too slow to do while the store waits.
type intake struct {
	names []string
	codes []issued
}

// newIntake numbers the second of two pupils of one name, and does so alike each time that a roster is read.
func newIntake(names []string) intake {
	in := intake{names: text.AllDistinct(names)}
	for range names {
		in.codes = append(in.codes, issue(passcode.ForPupil()))
	}
	return in
}

func (in intake) addTo(class *model.Class) error {
	places := map[string]int{}
	for i, member := range class.Members {
		places[text.Essence(member.Name)] = i
	}
	for i, name := range in.names {
		place, known := places[text.Essence(name)]
		switch {
		case name == "":
			return errors.New("a pupil needs a name")
		case !known:
			class.Members = append(class.Members, model.Member{Identity: model.NewPupil(), Name: name, Code: in.codes[i].hash})
		case class.Members[place].Removed:
			class.Members[place].Removed = false
			class.Members[place].Code = in.codes[i].hash
		}
	}
	if size := len(class.Pupils()); size > MostPupils || len(class.Members) > 2*MostPupils {
		return fmt.Errorf("that would make %d pupils, and a class can have %d, besides as many who have been removed", size, MostPupils)
	}
	return nil
}

func (in intake) slips(class *model.Class) []Slip {
	slips := []Slip{}
	for _, made := range in.codes {
		if i := slices.IndexFunc(class.Members, func(m model.Member) bool { return m.Code == made.hash }); i >= 0 {
			slips = append(slips, Slip{class.Members[i].ID, class.Members[i].Name, made.shown})
		}
	}
	return slips
}

func (in intake) removeFrom(class *model.Class) {
	for _, slip := range in.slips(class) {
		class.Member(slip.ID).Removed = true
	}
}
