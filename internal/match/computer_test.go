package match

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/store/autosave"
)

type anybody struct{}

func (anybody) Profile() model.Profile  { return model.NewProfile(model.Local) }
func (anybody) Keep()                   {}
func (anybody) Rules() model.ClassRules { return model.ClassRules{} }
func (anybody) ID() model.ClassID       { return 0 }
func (anybody) HidesNames() bool        { return false }

func TestABusyCoachRefuses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := slog.New(slog.DiscardHandler)
		player := NewRegistry(nil, autosave.New(log), Limits{Searches: 1}, log).Player(Visitor{Account: anybody{}, Class: anybody{}})
		var second error
		first := player.coach(context.Background(), "any", func() {
			second = player.coach(context.Background(), "any", func() { t.Error("a second search ran") })
		})
		if first != nil || !errors.Is(second, errCoachBusy) {
			t.Errorf("got %v and %v", first, second)
		}
	})
}
