package match

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/text"
)

// Session is one player's visit. It reaches that player's data and nobody
// else's. It is safe for concurrent use.
type Session struct {
	*player
	done     chan struct{}
	watchers map[*Watcher]struct{} // nil once closed; guarded by the player's mutex
}

// player is what the windows of one visit share.
type player struct {
	hall    *Hall
	online  bool
	unsaved error

	mu         sync.Mutex
	identity   store.Identity
	profile    store.Profile
	returnCode string // a guest's
	wrongCodes int
	nextCode   time.Time
}

// Local is the session of whoever runs Recess on this machine.
func (h *Hall) Local() *Session { return h.enter(store.Local, "") }

// Unsaved is a local session that keeps its games only while the process runs.
// The reason, if there is one, is for telling the player.
func Unsaved(reason error) *Session {
	session := NewHall(store.InMemory(), Limits{}).Local()
	session.unsaved = reason
	return session
}

// Member is the session of a player who has proved that they hold a key.
func (h *Hall) Member(key []byte, suggestedName string) *Session {
	return h.enter(store.KeyIdentity(key), cmp.Or(h.name(suggestedName), "Player"))
}

// Guest is the session of a player with no key, who gets a return code instead.
func (h *Hall) Guest(suggestedName string) *Session {
	code := newReturnCode()
	session := h.enter(store.GuestIdentity(code), cmp.Or(h.name(suggestedName), "Guest"))
	session.returnCode = code
	return session
}

func (h *Hall) name(typed string) string {
	name := []rune(text.Name(typed))
	return strings.TrimSpace(string(name[:min(len(name), cmp.Or(h.limits.Name, text.MaxName))]))
}

func (h *Hall) enter(identity store.Identity, name string) *Session {
	s := (&player{hall: h, online: identity != store.Local, identity: identity}).Window()
	s.profile.Settings = store.Settings{Name: name, Theme: store.Auto, Level: game.MinLevel}
	s.Profile()
	return s
}

// Window returns another session of the same player, which closes on its own.
func (p *player) Window() *Session {
	return &Session{player: p, done: make(chan struct{}), watchers: map[*Watcher]struct{}{}}
}

// Close ends the visit and closes its watchers.
func (s *Session) Close() {
	s.mu.Lock()
	watchers, guest := s.watchers, s.returnCode != ""
	s.watchers = nil
	s.mu.Unlock()
	if watchers == nil {
		return
	}
	close(s.done)
	for _, watcher := range slices.Collect(maps.Keys(watchers)) {
		watcher.Close()
	}
	if id := s.ID(); guest && id != 0 {
		_ = s.hall.store.Visit(id) // at worst the guest's 30 days count from their arrival
	}
}

// Done is closed when the session is.
func (s *Session) Done() <-chan struct{} { return s.done }

// Online reports whether this is a server's session, with rooms.
func (s *Session) Online() bool { return s.online }

// Unsaved is why nothing in this session will be kept, or nil.
func (s *Session) Unsaved() error { return s.unsaved }

// Kits are the castle kits on offer.
func (s *Session) Kits() []castle.Kit { return append(castle.Kits(), s.hall.kits...) }

// Search does a coach's slow work, or refuses if the hall stays too busy.
func (s *Session) Search(work func()) error { return s.hall.search(time.After(searchWait), work) }

// MayAnimate says no when the hall's frames are better spent on answering keys.
func (s *Session) MayAnimate() bool { return s.hall.motion == nil || s.hall.motion.Allow() }

// ID is 0 until the player has done something worth storing.
func (s *Session) ID() store.PlayerID {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.profile.ID
}

// Profile reads the player afresh, or failing that as last read.
func (s *Session) Profile() store.Profile {
	s.mu.Lock()
	defer s.mu.Unlock()
	if profile, err := s.hall.store.Profile(s.identity); err == nil && profile.ID != 0 {
		s.profile = profile
	}
	return s.profile
}

// Settings returns the player's settings without reading the store.
func (s *Session) Settings() store.Settings {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.profile.Settings
}

// Configure changes the settings. They hold for this visit even if they cannot
// be saved. A guest's wait to be stored with the guest, at the first move.
func (s *Session) Configure(edit func(*store.Settings)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	before, settings := s.profile.Settings, s.profile.Settings
	edit(&settings)
	if settings.Name = s.hall.name(settings.Name); settings.Name == "" && s.online {
		settings.Name = before.Name
	}
	if s.profile.Settings = settings; settings == before || (s.returnCode != "" && s.profile.ID == 0) {
		return nil
	}
	return s.change(func(p *store.Profile) { p.Settings = settings })
}

// change stores the player if need be. The caller holds the mutex.
func (s *Session) change(edit func(*store.Profile)) error {
	profile, err := s.hall.store.Change(s.identity, s.profile.Settings, edit)
	if err == nil {
		s.profile = profile
	}
	return err
}

func (s *Session) enrol() (id store.PlayerID, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.profile.ID == 0 {
		err = s.change(func(*store.Profile) {})
	}
	return s.profile.ID, err
}

func (s *Session) track(w *Watcher) (open bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.watchers != nil {
		s.watchers[w] = struct{}{}
	}
	return s.watchers != nil
}

func (s *Session) forget(w *Watcher) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.watchers, w)
}
