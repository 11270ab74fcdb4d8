package session

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/recess/recess/internal/model"
)

// following is how far the services have followed the store's notices.
type following struct {
	// stamp is the store's as of the last reading that was followed whole.
	stamp atomic.Pointer[string]
	mu    sync.Mutex
	last  int64
}

// Follow acts on whatever a teacher or the host has changed, in this process or another. While nothing has, it costs next to nothing.
func (s *Services) Follow(ctx context.Context) error {
	f := &s.following
	stamp := s.store.Stamp()
	if known := f.stamp.Load(); known != nil && *known == stamp {
		return nil
	}
	// This is everybody's work, so the one window that set it off must not be able to cut it short.
	ctx = context.WithoutCancel(ctx)
	f.mu.Lock()
	defer f.mu.Unlock()
	notices, err := s.store.Notices(ctx, f.last)
	if err != nil {
		return err
	}
	classes := map[model.ClassID]bool{}
	for _, notice := range notices {
		if notice.Class != 0 {
			classes[notice.Class] = true
		}
		if err := s.followPlayer(ctx, notice); err != nil {
			return err
		}
	}
	for class := range classes {
		if err := s.School.Reload(ctx, class); err != nil {
			return err
		}
	}
	if len(notices) > 0 {
		f.last = notices[len(notices)-1].ID
	}
	f.stamp.Store(&stamp)
	return nil
}

// followPlayer does in memory what the store has done already. Doing it twice does no harm.
func (s *Services) followPlayer(ctx context.Context, notice model.Notice) error {
	stays := notice.Player
	switch notice.Kind {
	case model.ClassChanged:
		return nil
	case model.Deleted:
		s.accounts.Forget(notice.Player)
		s.Games.Erase(notice.Player)
	case model.Merged:
		s.accounts.Forget(notice.Player)
		_ = s.Games.Transfer(notice.Player, notice.Other) // the host was refused if the two were in one room
		stays = notice.Other
	}
	if err := s.accounts.Refresh(ctx, stays); err != nil {
		return err
	}
	if reason, dismisses := model.Dismissals[notice.Kind]; dismisses {
		s.dismiss(notice.Player, reason)
	}
	if notice.Kind != model.Renamed && notice.Kind != model.Merged {
		return nil
	}
	profile, err := s.store.Profile(ctx, stays)
	if profile.Name != "" {
		s.Games.Rename(stays, profile.Name)
	}
	return err
}

// dismiss ends every connection on which a player is signed in.
func (s *Services) dismiss(player model.Identity, reason error) {
	s.mu.Lock()
	all := slices.Collect(maps.Keys(s.signedIn))
	s.mu.Unlock()
	for _, in := range all {
		if in.account.Identity() == player {
			in.connection.dismiss(reason)
		}
	}
}
