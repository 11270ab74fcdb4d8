package menu

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/text"
)

// deskForm returns the form that a [route.DeskForm] names, or nil if the desk has no such form now.
func (m *Menus) deskForm(o *class.Overview, at route.Route) *Form {
	word, pupil, _ := strings.Cut(at.Detail, " ")
	switch Word(word) {
	case SetWork:
		return m.taskForm(o.Desk)
	case Tournament:
		return m.tournamentForm(o.Desk)
	case AddPupil:
		return addPupilForm(o.Desk)
	case RenamePupil:
		id, _ := text.Whole(pupil)
		return renameForm(o.Desk, model.PlayerID(id))
	case Result:
		if o.Standings != nil {
			return resultForm(o.Desk, o.Standings)
		}
	}
	return nil
}

// taskForm sets a task of any kind. A game can have any of the teacher's own kits.
func (m *Menus) taskForm(desk *class.Desk) *Form {
	drafts := class.Drafts()
	draft := drafts[0]
	var due model.Date
	var typedDue string
	readDue := func(typed string) (err error) {
		due = ""
		if typed != "" {
			due, err = class.ReadDue(typed, time.Now())
		}
		return err
	}
	fields := func() []form.Field {
		return slices.Concat(
			[]form.Field{form.Choice("Task", "Everybody gets the same.", drafts, class.Draft.Label, draft, func(chosen class.Draft) { draft = chosen })},
			draft.Fields(catalog.Offer{Kits: m.visit.Kits()}),
			[]form.Field{form.Typed("Due", "For homework: a date such as 2027-01-08, or friday.", "now", 24, &typedDue, readDue)},
		)
	}
	submit := func(ctx context.Context) (Outcome, error) {
		if err := form.Read(fields()); err != nil {
			return Outcome{}, err
		}
		task, err := draft.Task(due)
		if err == nil {
			task, err = desk.SetTask(ctx, task)
		}
		return Outcome{Notice: class.Label(task) + " is set."}, err
	}
	return &Form{Title: "Set a task", Action: "set it", Fields: fields, Submit: submit}
}

func (m *Menus) tournamentForm(desk *class.Desk) *Form {
	plan := catalog.Usual(catalog.Games[0].Name)
	setGame := func(name game.Name) {
		plan = catalog.Usual(name)
		if forTwo := catalog.Find(name).ForTwo; forTwo != nil {
			plan.Options = forTwo()
		}
	}
	fields := func() []form.Field {
		const about = "The pupils who are here are paired, and each pair plays one deal from both sides."
		all := []form.Field{form.Choice("Game", about, catalog.Names(), catalog.Title, plan.Game, setGame)}
		if catalog.Find(plan.Game).ForTwo != nil {
			return all
		}
		return append(all, plan.Options.Fields(&plan, catalog.Offer{Kits: m.visit.Kits(), Room: true})...)
	}
	start := func(ctx context.Context) error {
		if err := form.Read(fields()); err != nil {
			return err
		}
		set, err := plan.Set()
		if err != nil {
			return err
		}
		return desk.StartTournament(ctx, set)
	}
	return &Form{Title: "Start a tournament", Action: "pair everybody", Fields: fields, Submit: says("Round 1 has begun.", start)}
}

// resultForm corrects a pair's result. It begins at the latest pair that is still playing, which is the one that usually needs it.
func resultForm(desk *class.Desk, s *class.Standings) *Form {
	matches := slices.Clone(s.Matches)
	slices.Reverse(matches)
	chosen := max(slices.IndexFunc(matches, func(m class.Match) bool { return m.Playing }), 0)
	results := []*[2]model.HalfPoints{nil, {4, 0}, {3, 1}, {2, 2}, {1, 3}, {0, 4}, {2, 0}, {0, 2}, {0, 0}}
	var result *[2]model.HalfPoints
	choosePair := func(i int) {
		chosen = i
		isRuling := func(r *[2]model.HalfPoints) bool { return reflect.DeepEqual(r, matches[i].Ruling) }
		result = results[max(slices.IndexFunc(results, isRuling), 0)]
	}
	choosePair(chosen)
	pairName := func(i int) string {
		return fmt.Sprintf("%d: %s, %s", matches[i].Round, matches[i].Names[0], matches[i].Names[1])
	}
	resultName := func(r *[2]model.HalfPoints) string {
		if r == nil {
			return "as the games go"
		}
		return class.Match{Points: *r}.Score()
	}
	fields := func() []form.Field {
		m := matches[chosen]
		about := fmt.Sprintf("Round %d: %s against %s stands at %s.", m.Round, m.Names[0], m.Names[1], m.Score())
		return []form.Field{
			form.Choice("Pair", about, form.Range(0, len(matches)-1), pairName, chosen, choosePair),
			form.Choice("Result", about, results, resultName, result, func(r *[2]model.HalfPoints) { result = r }),
		}
	}
	rule := func(ctx context.Context) error { return desk.Rule(ctx, matches[chosen].Number, result) }
	return &Form{Title: "Correct a result", Action: "correct it", Fields: fields, Submit: says("The result is corrected.", rule)}
}

func nameForm(title, action string, submit func(ctx context.Context, name string) (Outcome, error)) *Form {
	var typed string
	fields := func() []form.Field {
		return []form.Field{{Label: "Name", About: "Only this class sees it.", Text: typed, MaxLength: text.MaxName, Edit: func(name string) { typed = name }}}
	}
	return &Form{
		Title:    title,
		Action:   action,
		Question: "The pupil's name?",
		Fields:   fields,
		Submit:   func(ctx context.Context) (Outcome, error) { return submit(ctx, text.Name(typed)) },
	}
}

func renameForm(desk *class.Desk, id model.PlayerID) *Form {
	return nameForm("Rename a pupil", "rename", func(ctx context.Context, name string) (Outcome, error) {
		return Outcome{Notice: "They are now called " + name + "."}, desk.Rename(ctx, id, name)
	})
}

func addPupilForm(desk *class.Desk) *Form {
	return nameForm("Add a pupil", "add", func(ctx context.Context, name string) (Outcome, error) {
		added, err := desk.AddPupils(ctx, []string{name})
		switch {
		case err != nil:
			return Outcome{}, err
		case len(added.Pupils) == 0:
			return Outcome{}, fmt.Errorf("the class has a pupil called %s already; add an initial", name)
		}
		return Outcome{Notice: "The code for " + name + " is " + added.Pupils[0].Code, Code: added.Pupils[0].Code}, nil
	})
}

// gamesForm names no rival, as it may be on a projector.
func (m *Menus) gamesForm(at route.Opened) *Form {
	overview, _ := m.visit.Class.Desk().Glance() // if the desk is refused, so is the pupil below
	place := slices.IndexFunc(overview.Pupils, func(row class.Row) bool { return fmt.Sprint(row.ID) == at.Detail })
	if place < 0 {
		return nil
	}
	pupil := overview.Pupils[place]
	games := at.Games
	chosen := 0
	name := func(i int) string {
		return fmt.Sprintf("%d: %s, %s", games[i].ID, catalog.TitleAt(games[i].Game, games[i].Stage, games[i].Tour), games[i].Status)
	}
	fields := func() []form.Field {
		g := games[chosen]
		about := fmt.Sprintf("Begun on %s, with %s. %s", g.Started.Local().Format("2 January at 15:04"), text.Count(g.Moves, "move"), text.Capital(g.Mark()))
		return []form.Field{form.Choice("Game", about, form.Range(0, len(games)-1), name, chosen, func(i int) { chosen = i })}
	}
	open := func(ctx context.Context) (Outcome, error) {
		return opensGame(m.visit.Games.Oversee(ctx, games[chosen].ID))
	}
	return &Form{Title: "The games of " + pupil.Name, Action: "open", Fields: fields, Submit: open}
}
