package class

import (
	"cmp"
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

// Enrol adds a roster's new pupils to a class, which it makes if there is no open class of that name.
func (s *School) Enrol(ctx context.Context, typed string, entries []Entry) (Enrolment, error) {
	name, err := className(typed)
	if err != nil {
		return Enrolment{}, err
	}
	found, err := s.OpenClassCalled(ctx, name)
	switch {
	case err != nil:
		return Enrolment{}, err
	case found.ID != 0:
		return (&Desk{school: s, class: found.ID}).Enrol(ctx, entries)
	}
	teacher, err := s.issueCodes(ctx, 1, passcode.ForGuest)
	if err != nil {
		return Enrolment{}, err
	}
	codes, err := s.codesFor(ctx, entries)
	if err != nil {
		return Enrolment{}, err
	}
	stored, err := s.store.EditClass(ctx, 0, func(class *model.Class) error {
		class.Name = name
		class.Teacher = model.Member{Identity: model.NewTeacher(), Name: "Teacher", Code: teacher[0].Hash}
		return addEntries(class, entries, codes)
	})
	return Enrolment{Class: name, Teacher: teacher[0].Shown, Pupils: slipsFor(&stored, codes)}, s.followed(ctx, err)
}

// OpenClassCalled reads the open class of a name. If there is none, it returns an empty class whose ID is 0.
func (s *School) OpenClassCalled(ctx context.Context, name string) (model.Class, error) {
	classes, err := s.store.Classes(ctx)
	for _, class := range classes {
		if !class.Archived && text.SameName(class.Name, text.Name(name)) {
			return class, nil
		}
	}
	return model.Class{}, err
}

// codesFor has a code for each entry, in case it turns out to be new.
func (s *School) codesFor(ctx context.Context, entries []Entry) ([]passcode.Issued, error) {
	if err := checkSize(len(entries), 0); err != nil {
		return nil, err
	}
	return s.issueCodes(ctx, len(entries), passcode.ForPupil)
}

// Enrol adds those of a roster's pupils whom the class lacks.
func (d *Desk) Enrol(ctx context.Context, entries []Entry) (Enrolment, error) {
	return d.addWith(ctx, entries, addEntries)
}

// AddPupil adds a pupil whose name the teacher has typed, or puts back one of that name who was removed.
func (d *Desk) AddPupil(ctx context.Context, name string) (Slip, error) {
	added, err := d.addWith(ctx, []Entry{{Name: name}}, func(class *model.Class, _ []Entry, codes []passcode.Issued) error {
		place := slices.IndexFunc(class.Members, func(m model.Member) bool { return text.SameName(m.Name, name) })
		switch {
		case name == "":
			return errors.New("a pupil needs a name")
		case place < 0:
			class.Members = append(class.Members, model.Member{Identity: model.NewPupil(), Name: name, ListedAs: name, Code: codes[0].Hash})
		case class.Members[place].Removed:
			putBack(&class.Members[place], codes[0])
		default:
			return fmt.Errorf("the class has a pupil called %s already; add an initial", name)
		}
		return checkSize(len(class.Pupils()), len(class.Members))
	})
	if err != nil {
		return Slip{}, err
	}
	return added.Pupils[0], nil
}

func (d *Desk) addWith(ctx context.Context, entries []Entry, add func(*model.Class, []Entry, []passcode.Issued) error) (Enrolment, error) {
	if err := d.checkAsker(); err != nil { // before the slow hashing
		return Enrolment{}, err
	}
	codes, err := d.school.codesFor(ctx, entries)
	if err != nil {
		return Enrolment{}, err
	}
	stored, err := d.edit(ctx, d.undoable(func(class *model.Class) (string, error) {
		before := len(class.Pupils())
		err := add(class, entries, codes)
		return "adding " + text.Count(len(class.Pupils())-before, "pupil"), err
	}))
	return Enrolment{Class: stored.Name, Pupils: slipsFor(&stored, codes)}, err
}

func addEntries(class *model.Class, entries []Entry, codes []passcode.Issued) error {
	for i, found := range Compare(class, entries) {
		entry := entries[i]
		if found.Change == Add {
			added := model.Member{Identity: model.NewPupil(), Name: found.Name, ListedAs: entry.Name, SchoolID: entry.SchoolID, Code: codes[i].Hash}
			class.Members = append(class.Members, added)
			continue
		}
		member := &class.Members[found.place]
		member.SchoolID = cmp.Or(member.SchoolID, entry.SchoolID)
		if member.Removed && entry.PutsBack {
			putBack(member, codes[i])
		}
	}
	return checkSize(len(class.Pupils()), len(class.Members))
}

func putBack(member *model.Member, code passcode.Issued) {
	member.Removed = false
	member.Code = code.Hash
}

func checkSize(pupils, members int) error {
	if pupils > MostPupils || members > 2*MostPupils {
		return fmt.Errorf("that would make %d pupils, and a class can have %d, besides as many who have been removed", pupils, MostPupils)
	}
	return nil
}
