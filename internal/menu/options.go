package menu

import (
	"context"
	"fmt"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
)

// OptionsForm plans a game at this keyboard. Files says that the player owns
// this machine's files, and so may name one.
func OptionsForm(v *session.Visit, name game.Name, files bool) *Form {
	plan := usualPlan(v, name)
	offer := catalog.Offer{Kits: v.Kits(), Files: files}
	var typedSeed string
	readSeed := func(typed string) (err error) {
		plan.Seed = nil
		if typed != "" {
			plan.Seed, err = catalog.ReadSeed(typed)
		}
		return err
	}
	fields := func() []form.Field {
		fields := []form.Field{peopleField(&plan)}
		if plan.People < plan.Options.Seats() {
			fields = append(fields, OpponentField(v))
		}
		fields = append(fields, plan.Options.Fields(&plan, offer)...)
		return append(fields, form.Typed("Seed", "The same seed and picks give the same game.", "random", 20, &typedSeed, readSeed))
	}
	submit := func(ctx context.Context) (Outcome, error) {
		if err := form.Read(fields()); err != nil {
			return Outcome{}, err
		}
		plan.Level = v.Account.Settings().Level
		plan.ComputerFirst = plan.ComputerFirst && plan.People == 1
		return opens(v.Games.Start(ctx, plan))
	}
	return &Form{Title: catalog.Title(name) + " options", Game: name, Action: "play", Fields: fields, Submit: submit}
}

func peopleField(plan *catalog.Plan) form.Field {
	describe := func(people int) string {
		if people == 1 {
			return "just you"
		}
		return fmt.Sprint(people, " at this keyboard")
	}
	return form.Choice("People", "Computers take the other seats.", form.Range(1, plan.Options.Seats()), describe,
		plan.People, func(people int) { plan.People = people })
}

// OpponentField chooses the player's opponent, who is remembered from game to game.
func OpponentField(v *session.Visit) form.Field {
	return levelField(v.Account.Settings().Level, func(level game.Level) { v.Account.Configure(func(s *model.Settings) { s.Level = level }) })
}

func levelField(level game.Level, set func(game.Level)) form.Field {
	describe := func(level game.Level) string {
		return fmt.Sprintf("%s, level %d", catalog.OpponentAt(level).Name, level)
	}
	return form.Choice("Opponent", catalog.OpponentAt(level).Character, form.Range(game.MinLevel, game.MaxLevel), describe, level, set)
}

// HostForm plans a room for any of the games.
func HostForm(v *session.Visit) *Form {
	plan := catalog.Usual(catalog.Games[0].Name)
	offer := catalog.Offer{Kits: v.Kits(), Room: true}
	fields := func() []form.Field {
		chooseGame := form.Choice("Game", catalog.Find(plan.Game).Pitch, catalog.Names(), catalog.Title,
			plan.Game, func(name game.Name) { plan = catalog.Usual(name) })
		return append([]form.Field{chooseGame}, plan.Options.Fields(&plan, offer)...)
	}
	submit := func(ctx context.Context) (Outcome, error) {
		if err := form.Read(fields()); err != nil {
			return Outcome{}, err
		}
		return opens(v.Games.Host(ctx, plan))
	}
	return &Form{Title: "Host a room", Action: "open room", Fields: fields, Submit: submit}
}
