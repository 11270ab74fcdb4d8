package class

import (
	"context"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/passcode"
)

// Slip is a pupil and their code. It is the only time that the code can be seen.
type Slip struct {
	ID   model.PlayerID `json:"id"`
	Name string         `json:"name"`
	Code string         `json:"code"`
}

// issued is a new code, to show and to store.
type issued struct {
	shown string
	hash  model.CodeHash
}

func issue(made string) issued {
	return issued{passcode.Grouped(made), model.CodeHash(passcode.Hash(made))}
}

// NewCodeFor returns a code of the length that suits a player, and its hash.
func NewCodeFor(player model.Identity) (string, model.CodeHash) {
	newCode := passcode.ForGuest
	if player.Pupil() {
		newCode = passcode.ForPupil
	}
	made := issue(newCode())
	return made.shown, made.hash
}

// Recode gives a pupil a new code. The old one stops working, and whoever came in with it is disconnected.
func (d *Desk) Recode(ctx context.Context, id model.PlayerID) (Slip, error) {
	made := issue(passcode.ForPupil())
	slip := Slip{ID: id, Code: made.shown}
	err := d.editPupil(ctx, id, "a new code", func(_ *model.Class, member *model.Member) error {
		member.Code = made.hash
		slip.Name = member.Name
		return nil
	})
	return slip, err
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
	made := issue(passcode.ForGuest())
	err := d.edit(ctx, func(class *model.Class) error {
		class.Teacher.Code = made.hash
		return nil
	})
	return made.shown, err
}
