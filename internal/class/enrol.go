package class

import (
	"context"
	"errors"
	"fmt"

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
	teacher, err := s.issueCodes(ctx, 1, passcode.ForGuest)
	if err != nil {
		return Enrolment{}, err
	}
	codes, err := s.issueCodes(ctx, len(names), passcode.ForPupil)
	if err != nil {
		return Enrolment{}, err
	}
	stored, err := s.store.EditClass(ctx, 0, func(class *model.Class) error {
		class.Name = name
		class.Teacher = model.Member{Identity: model.NewTeacher(), Name: "Teacher", Code: teacher[0].Hash}
		return addNames(class, names, codes)
	})
	if err != nil {
		return Enrolment{}, err
	}
	return Enrolment{Class: name, Teacher: teacher[0].Shown, Pupils: slipsFor(&stored, codes)}, nil
}

// AddPupils adds those of the names that the class lacks, and puts back any who had been removed.
func (d *Desk) AddPupils(ctx context.Context, names []string) (Enrolment, error) {
	codes, err := d.school.issueCodes(ctx, len(names), passcode.ForPupil)
	if err != nil {
		return Enrolment{}, err
	}
	stored, err := d.edit(ctx, d.undoable(func(class *model.Class) (string, error) {
		before := len(class.Pupils())
		err := addNames(class, names, codes)
		return "adding " + text.Count(len(class.Pupils())-before, "pupil"), err
	}))
	return Enrolment{Class: stored.Name, Pupils: slipsFor(&stored, codes)}, err
}

// addNames has a code for each name, in case the name turns out to be new. It numbers the
// second of two pupils of one name, and does so alike each time that a roster is read.
func addNames(class *model.Class, names []string, codes []passcode.Issued) error {
	places := map[string]int{}
	for i, member := range class.Members {
		places[text.Essence(member.Name)] = i
	}
	for i, name := range text.AllDistinct(names) {
		place, known := places[text.Essence(name)]
		switch {
		case name == "":
			return errors.New("a pupil needs a name")
		case !known:
			class.Members = append(class.Members, model.Member{Identity: model.NewPupil(), Name: name, Code: codes[i].Hash})
		case class.Members[place].Removed:
			class.Members[place].Removed = false
			class.Members[place].Code = codes[i].Hash
		}
	}
	if size := len(class.Pupils()); size > MostPupils || len(class.Members) > 2*MostPupils {
		return fmt.Errorf("that would make %d pupils, and a class can have %d, besides as many who have been removed", size, MostPupils)
	}
	return nil
}
