package server

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/text"
)

// authentication lets in any key, and anyone without one by a challenge that
// asks nothing. Clients try their keys first, so those who have one use it.
func (s *Server) authentication() (ssh.Option, error) {
	if s.AuthorizedKeys != "" {
		_, err := readKeys(s.AuthorizedKeys)
		return ssh.PublicKeyAuth(s.authorized), err
	}
	return func(server *ssh.Server) error {
		server.PublicKeyHandler = func(ssh.Context, ssh.PublicKey) bool { return true }
		server.KeyboardInteractiveHandler = func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }
		return nil
	}, nil
}

// authorized reads the file each time, so that edits need no restart.
func (s *Server) authorized(_ ssh.Context, offered ssh.PublicKey) bool {
	keys, err := readKeys(s.AuthorizedKeys)
	if err != nil {
		s.Log.Error("authorized keys", "error", err)
	}
	return slices.ContainsFunc(keys, func(key ssh.PublicKey) bool { return ssh.KeysEqual(key, offered) })
}

// readKeys returns the good keys even beside an error about a bad line.
func readKeys(path string) (keys []ssh.PublicKey, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the authorized keys: %w", err)
	}
	for i, line := range strings.Split(text.Decode(data), "\n") {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		// Options such as from= are not enforced, so a key that has some is not let in.
		if key, _, options, _, bad := ssh.ParseAuthorizedKey([]byte(line)); bad == nil && len(options) == 0 {
			keys = append(keys, key)
		} else if err == nil {
			err = fmt.Errorf("%s: line %d is not a public key without options; paste a .pub file there", path, i+1)
		}
	}
	if err == nil && len(keys) == 0 {
		err = fmt.Errorf("%s has no keys, so nobody could get in; add one", path)
	}
	return keys, err
}

// identify trusts only the key that the handshake proved. The callback above
// also sees keys that were merely offered.
func (s *Server) identify(session ssh.Session) *match.Session {
	if key := session.PublicKey(); key != nil {
		return s.hall.Member(key.Marshal(), session.User())
	}
	return s.hall.Guest(session.User())
}
