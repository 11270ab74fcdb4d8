package class

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/recess/recess/internal/code"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
)

// MostPupils is the size of the largest class.
const MostPupils = 500

var errNoPupil = errors.New("the class has no such pupil")

// Slip is a pupil and their code. It is the only time that the code can be seen.
type Slip struct {
	ID   model.PlayerID `json:"id"`
	Name string         `json:"name"`
	Code string         `json:"code"`
}

// Enrolment is what adding names to a class comes to.
type Enrolment struct {
	Class string `json:"class"`
	// Teacher is the teacher's code, if the class has just been made.
	Teacher string `json:"teacher,omitempty"`
	Pupils  []Slip `json:"pupils"`
}

// issued is a new code, to show and to store.
type issued struct {
	shown string
	hash  model.CodeHash
}

func issue(made string) issued { return issued{code.Grouped(made), model.CodeHash(code.Hash(made))} }

// NewCodeFor returns a code of the length that suits a player, and its hash.
func NewCodeFor(player model.Identity) (string, model.CodeHash) {
	newCode := code.ForGuest
	if player.Pupil() {
		newCode = code.ForPupil
	}
	made := issue(newCode())
	return made.shown, made.hash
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
	teacher := issue(code.ForGuest())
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
		in.codes = append(in.codes, issue(code.ForPupil()))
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

// editPupil changes one pupil, and can take that back. Words name the action, but not the pupil, as the desk may be on a projector.
func (d *Desk) editPupil(ctx context.Context, id model.PlayerID, words string, edit func(*model.Class, *model.Member) error) error {
	return d.act(ctx, func(class *model.Class) (undoStep, error) {
		member := class.Member(id)
		if member == nil || member.Removed {
			return undoStep{}, errNoPupil
		}
		before := *member
		err := edit(class, member)
		after := *member
		undo := func(class *model.Class) {
			if now := class.Member(id); now != nil { // the host may have deleted them, or changed something else of theirs
				now.Name = takenBack(now.Name, before.Name, after.Name)
				now.Code = takenBack(now.Code, before.Code, after.Code)
				now.Removed = takenBack(now.Removed, before.Removed, after.Removed)
			}
		}
		return undoStep{words, undo}, err
	})
}

func takenBack[T comparable](now, before, after T) T {
	if now == after {
		return before
	}
	return now
}

// Recode gives a pupil a new code. The old one stops working, and whoever came in with it is disconnected.
func (d *Desk) Recode(ctx context.Context, id model.PlayerID) (Slip, error) {
	made := issue(code.ForPupil())
	slip := Slip{ID: id, Code: made.shown}
	err := d.editPupil(ctx, id, "a new code", func(_ *model.Class, member *model.Member) error {
		member.Code = made.hash
		slip.Name = member.Name
		return nil
	})
	return slip, err
}

// Rename gives a pupil a name that no classmate has.
func (d *Desk) Rename(ctx context.Context, id model.PlayerID, typed string) error {
	return d.editPupil(ctx, id, "renaming a pupil", func(class *model.Class, member *model.Member) error {
		name, err := NameFor(class, id, typed)
		member.Name = name
		return err
	})
}

// NameFor reads a new name for one of a class's players.
func NameFor(class *model.Class, id model.PlayerID, typed string) (string, error) {
	name := text.Name(typed)
	isTwin := func(other model.Member) bool { return other.ID != id && text.SameName(other.Name, name) }
	switch {
	case name == "":
		return "", errors.New("a name needs something that can be seen")
	case slices.ContainsFunc(class.Members, isTwin):
		return "", fmt.Errorf("%s has a pupil called %s already; add an initial", class.Name, name)
	}
	return name, nil
}

// Remove takes a pupil out of the class, and disconnects them. Their games are kept in case they are put back.
func (d *Desk) Remove(ctx context.Context, id model.PlayerID) error {
	return d.editPupil(ctx, id, "removing a pupil", func(_ *model.Class, member *model.Member) error {
		member.Removed = true
		return nil
	})
}

// RecodeAll gives every pupil a new code, which is the only way to print their slips again.
func (d *Desk) RecodeAll(ctx context.Context) (Enrolment, error) {
	before, err := d.Class(ctx)
	if err != nil {
		return Enrolment{}, err
	}
	pupils := before.Pupils()
	fresh := newIntake(make([]string, len(pupils)))
	setCodes := func(class *model.Class, codeAt func(int) model.CodeHash) {
		for i, pupil := range pupils {
			if member := class.Member(pupil.ID); member != nil {
				member.Code = codeAt(i)
			}
		}
	}
	var enrolment Enrolment
	err = d.act(ctx, func(class *model.Class) (undoStep, error) {
		setCodes(class, func(i int) model.CodeHash { return fresh.codes[i].hash })
		enrolment = Enrolment{Class: class.Name, Pupils: fresh.slips(class)}
		undo := func(class *model.Class) { setCodes(class, func(i int) model.CodeHash { return pupils[i].Code }) }
		return undoStep{"new codes for everybody", undo}, nil
	})
	return enrolment, err
}

// WaysIn tells the holder of a code how to come in, a way to a line.
func WaysIn(addresses model.Addresses, code string) []string {
	ways := []string{"Type:  ssh -t " + addresses.SSH + " signin " + code}
	if addresses.Web != "" {
		ways = append(ways, "Or open "+addresses.Web+" and sign in.")
	}
	return ways
}

// RecodeTeacher returns a new code for the teacher.
func (d *Desk) RecodeTeacher(ctx context.Context) (string, error) {
	made := issue(code.ForGuest())
	err := d.edit(ctx, func(class *model.Class) error {
		class.Teacher.Code = made.hash
		return nil
	})
	return made.shown, err
}

// Games lists a pupil's latest games, the newest first.
func (d *Desk) Games(ctx context.Context, id model.PlayerID) ([]model.Summary, error) {
	const most = 200
	member, _, err := d.pupil(id)
	if err != nil {
		return nil, err
	}
	return d.school.store.History(ctx, member.Identity, model.Page{Size: most})
}

// LatestGame is the one that a pupil is at, or else their newest.
func (d *Desk) LatestGame(ctx context.Context, id model.PlayerID) (model.GameID, error) {
	_, live, err := d.pupil(id)
	if err != nil || live != 0 {
		return live, err
	}
	games, err := d.Games(ctx, id)
	switch {
	case err != nil:
		return 0, err
	case len(games) == 0:
		return 0, errors.New("they have not played a game yet")
	}
	return games[0].ID, nil
}

// pupil also returns the game that they are at, or 0.
func (d *Desk) pupil(id model.PlayerID) (member model.Member, live model.GameID, err error) {
	err = d.in(func(room *classroom) {
		if found := room.class.Member(id); found != nil {
			member = *found
			if p := room.pupil(member.Identity); p.atGame {
				live = p.game
			}
		}
	})
	if err == nil && member.ID == 0 {
		err = errNoPupil
	}
	return member, live, err
}
