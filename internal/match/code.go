package match

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/text"
)

const (
	// Crockford's base 32 has no letter that looks like a digit. 16 make 80 bits.
	returnAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	returnLength   = 16
	// 16 consonants, so that no room's code spells a word.
	roomAlphabet = "BCDFGHJKMNPRSTWZ"
	roomLength   = 4

	freeTypos    = 2
	longestPause = 30 * time.Second
)

var codeTypos = strings.NewReplacer("-", "", " ", "", "O", "0", "I", "1", "L", "1")

// randomCode needs an alphabet whose size divides 256, to favour no letter.
func randomCode(alphabet string, length int) string {
	code := make([]byte, length)
	_, _ = rand.Read(code) // it never fails
	for i, b := range code {
		code[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(code)
}

func newReturnCode() string { return randomCode(returnAlphabet, returnLength) }

func readCode(typed string) string {
	return codeTypos.Replace(strings.ToUpper(strings.TrimSpace(typed)))
}

// ReturnCode brings a guest's games back on a later visit. Others have none.
func (s *Session) ReturnCode() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var groups []string
	for code := s.returnCode; code != ""; code = code[4:] {
		groups = append(groups, code[:4])
	}
	return strings.Join(groups, "-")
}

// Return makes this guest's session that of the guest with a return code.
func (s *Session) Return(typed string) error {
	code := readCode(typed)
	var profile store.Profile
	err := s.tryCode(errors.New("no guest has that return code; check it and try again"), func() (found bool, err error) {
		profile, err = s.hall.store.Profile(store.GuestIdentity(code))
		return profile.ID != 0, err
	})
	if err != nil {
		return err
	}
	s.mu.Lock()
	s.identity, s.profile, s.returnCode = store.GuestIdentity(code), profile, code
	s.mu.Unlock()
	_ = s.hall.store.Visit(profile.ID) // leaving notes it again
	return nil
}

func (s *Session) findRoom(typed string) (id store.GameID, err error) {
	wrong := fmt.Errorf("there is no room %s; check the code", strings.ToUpper(text.Excerpt(typed)))
	err = s.tryCode(wrong, func() (bool, error) {
		id, err = s.hall.store.FindRoom(store.RoomCode(readCode(typed)))
		return id != 0, err
	})
	return id, err
}

// tryCode slows this one session's guessing, and nothing else: a classmate
// behind the same address is not held up.
func (s *Session) tryCode(wrong error, look func() (found bool, err error)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if wait := time.Until(s.nextCode); wait > 0 {
		return fmt.Errorf("too many wrong codes; try again in %s", text.Count(int(wait/time.Second)+1, "second"))
	}
	found, err := look()
	if err != nil || found {
		return err
	}
	if s.wrongCodes++; s.wrongCodes > freeTypos {
		s.nextCode = time.Now().Add(min(time.Second<<min(s.wrongCodes-freeTypos, 5), longestPause))
	}
	return wrong
}
