package class

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/passcode"
)

// Slip is a pupil and their code. It is the only time that the code can be seen.
type Slip struct {
	ID   model.PlayerID `json:"id"`
	Name string         `json:"name"`
	Code string         `json:"code"`
	// SchoolID is empty unless a roster gave one.
	SchoolID string `json:"school_id"`
}

// issueCodes makes and hashes so many codes. Hashing is too slow to do while the store waits, so it comes before the transaction.
func (s *School) issueCodes(ctx context.Context, count int, newCode func() string) ([]passcode.Issued, error) {
	salts, err := s.store.Salts(ctx)
	codes := make([]passcode.Issued, count)
	for i := 0; i < count && err == nil; i++ {
		codes[i], err = salts.Own.Issue(newCode())
	}
	return codes, err
}

// slipsFor returns a slip for each of the codes that a pupil has been given.
func slipsFor(class *model.Class, codes []passcode.Issued) []Slip {
	slips := []Slip{}
	for _, code := range codes {
		if i := slices.IndexFunc(class.Members, func(m model.Member) bool { return m.Code == code.Hash }); i >= 0 {
			member := class.Members[i]
			slips = append(slips, Slip{member.ID, member.Name, code.Shown, member.SchoolID})
		}
	}
	return slips
}

// Recode gives a pupil a new code. The old one stops working for good, and whoever came in with it is disconnected.
func (d *Desk) Recode(ctx context.Context, id model.PlayerID) (Slip, error) {
	codes, err := d.school.issueCodes(ctx, 1, passcode.ForPupil)
	if err != nil {
		return Slip{}, err
	}
	slip := Slip{ID: id, Code: codes[0].Shown}
	err = d.editPupil(ctx, id, "a new code", func(_ *model.Class, member *model.Member) error {
		member.Code = codes[0].Hash
		slip.Name = member.Name
		return nil
	})
	return slip, err
}

// RecodeAll gives every pupil a new code, which is the only way to print their slips again.
// A pupil who has been removed is left with no code, so that no old slip works if they are put back.
func (d *Desk) RecodeAll(ctx context.Context) (Enrolment, error) {
	return d.RecodeAllFrom(ctx, rand.Text())
}

// codesFrom returns the class, and as many of a secret's codes as it has members.
func (d *Desk) codesFrom(ctx context.Context, secret string) (model.Class, []passcode.Issued, error) {
	class, err := d.Class(ctx)
	if err != nil {
		return class, nil, err
	}
	salts, err := d.school.store.Salts(ctx)
	if err != nil {
		return class, nil, err
	}
	codes, err := d.school.issueCodes(ctx, len(class.Members), salts.Own.PupilsCodes(secret))
	return class, codes, err
}

// SlipsFrom returns those slips of a [Desk.RecodeAllFrom] that still work. It changes nothing.
func (d *Desk) SlipsFrom(ctx context.Context, secret string) (Enrolment, error) {
	class, codes, err := d.codesFrom(ctx, secret)
	return Enrolment{Class: class.Name, Pupils: slipsFor(&class, codes)}, err
}

// RecodeAllFrom is [Desk.RecodeAll] with codes that come from a new, random secret.
func (d *Desk) RecodeAllFrom(ctx context.Context, secret string) (Enrolment, error) {
	_, codes, err := d.codesFrom(ctx, secret)
	if err != nil {
		return Enrolment{}, err
	}
	stored, err := d.edit(ctx, d.undoable(func(class *model.Class) (string, error) {
		pupils := class.Pupils()
		if len(pupils) > len(codes) {
			return "", errors.New("a pupil has just been added somewhere else, so no code was replaced; try again")
		}
		for i := range class.Members {
			class.Members[i].Code = ""
		}
		for i, pupil := range pupils {
			class.Member(pupil.ID).Code = codes[i].Hash
		}
		return "new codes for everybody", nil
	}))
	return Enrolment{Class: stored.Name, Pupils: slipsFor(&stored, codes)}, err
}

// RecodeTeacher gives the teacher a new code, and returns it.
func (d *Desk) RecodeTeacher(ctx context.Context) (string, error) {
	codes, err := d.school.issueCodes(ctx, 1, passcode.ForGuest)
	if err != nil {
		return "", err
	}
	_, err = d.edit(ctx, func(class *model.Class) error {
		class.Teacher.Code = codes[0].Hash
		return nil
	})
	return codes[0].Shown, err
}
