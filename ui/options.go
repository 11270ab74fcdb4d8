package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/game/castle"
	"github.com/recess/recess/game/marbles"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/store"
	"github.com/recess/recess/internal/text"
)

// planner is the form for a new game, at this keyboard or in a room.
type planner struct {
	form
	plan                 catalog.Plan
	hosting              bool
	kit                  int
	heaps, kitFile, seed *textinput.Model
}

func newOptions(a *app, plan catalog.Plan) *form {
	return &newPlanner(a, plan, catalog.Find(plan.Game).Title+" options", "play", a.session.Start).form
}

func newHostForm(a *app) *form {
	p := newPlanner(a, catalog.Usual(catalog.Games[0].Name), "Host a room", "open room", a.session.Host)
	p.hosting = true
	return &p.form
}

func newPlanner(a *app, plan catalog.Plan, title, action string, start func(catalog.Plan) (*match.Watcher, error)) *planner {
	p := &planner{plan: plan, heaps: newInput("dealt at random", 40), kitFile: newInput("none", 4096), seed: newInput("random", 20)}
	p.form = form{app: a, title: title, action: action, fields: p.allFields}
	p.submit = func() tea.Cmd {
		plan, err := p.read()
		if p.note = complaint(err); err != nil {
			return nil
		}
		watcher, err := start(plan)
		return a.play(watcher, err, &p.note)
	}
	return p
}

func (p *planner) allFields() []field {
	if p.hosting {
		i := slices.IndexFunc(catalog.Games, func(e catalog.Entry) bool { return e.Name == p.plan.Game })
		return append([]field{{
			label: "Game", value: catalog.Games[i].Title, about: catalog.Games[i].Pitch,
			change: func(step int) { p.plan = catalog.Usual(catalog.Games[cycle(i, step, len(catalog.Games))].Name) },
		}}, p.gameFields()...)
	}
	fields := []field{{
		label: "People", value: either(p.plan.People == 1, "just you", fmt.Sprint(p.plan.People, " at this keyboard")),
		about:  "Computers take the other seats.",
		change: func(step int) { p.plan.People = 1 + cycle(p.plan.People-1, step, p.seats()) },
	}}
	if p.plan.People < p.seats() {
		fields = append(fields, field{
			label: "Opponent", value: opponentLabel(p.plan.Level), about: catalog.OpponentAt(p.plan.Level).Character,
			change: func(step int) {
				p.plan.Level = nextLevel(p.plan.Level, step)
				p.note = complaint(p.session.Configure(func(s *store.Settings) { s.Level = p.plan.Level }))
			},
		})
	}
	return append(append(fields, p.gameFields()...), field{label: "Seed", input: p.seed, about: "The same seed and picks give the same game."})
}

func (p *planner) seats() int {
	if p.plan.Game == beach.Name {
		return p.plan.Rivals + 1
	}
	return 2
}

func (p *planner) gameFields() []field {
	switch p.plan.Game {
	case marbles.Name:
		return p.marblesFields()
	case castle.Name:
		return p.castleFields()
	}
	return []field{{
		label: "Builders", value: strconv.Itoa(p.seats()), about: "How many castles are on the beach.",
		change: func(step int) {
			p.plan.Rivals = 1 + cycle(p.plan.Rivals-1, step, beach.MaxBuilders-1)
			p.plan.People = min(p.plan.People, p.seats())
		},
	}}
}

func (p *planner) marblesFields() []field {
	fields := []field{
		{
			label: "Heaps", value: strconv.Itoa(p.plan.HeapCount), about: "How many to deal, each of 10 to 100 marbles.",
			change: func(step int) { p.plan.HeapCount = 1 + cycle(p.plan.HeapCount-1, step, marbles.MaxHeaps) },
		},
		{label: "Own heaps", input: p.heaps, about: "Up to five sizes of 0 to 999, such as 19,90."},
		{
			label: "Last marble", value: string(p.plan.Last), about: "What happens to whoever takes it.",
			change: func(int) {
				p.plan.Last = marbles.Ending(either(p.plan.Last == marbles.LastWins, string(marbles.LastLoses), string(marbles.LastWins)))
			},
		},
	}
	if p.hosting || p.plan.People > 1 {
		return fields
	}
	return append(fields, field{
		label: "First move", value: either(p.plan.ComputerFirst, "computer", "you"), about: "Who starts.",
		change: func(int) { p.plan.ComputerFirst = !p.plan.ComputerFirst },
	})
}

func (p *planner) castleFields() []field {
	kits := p.session.Kits()
	kit := kits[p.kit]
	fields := []field{{
		label: "Kit", value: kit.Name, about: fmt.Sprintf("%s, racing to %d feet.", text.Count(len(kit.Tools), "tool"), kit.Goal),
		change: func(step int) { p.kit = cycle(p.kit, step, len(kits)) },
	}}
	if p.local() {
		fields = append(fields, field{label: "Kit file", input: p.kitFile, about: "The path of a kit of your own, used instead."})
	}
	return fields
}

// read adds what was typed to the plan.
func (p *planner) read() (plan catalog.Plan, err error) {
	plan = p.plan
	plan.ComputerFirst = plan.ComputerFirst && plan.People == 1
	typed := func(input *textinput.Model) string { return strings.TrimSpace(input.Value()) }
	switch {
	case plan.Game == marbles.Name && typed(p.heaps) != "":
		plan.Heaps, err = catalog.ReadHeaps(typed(p.heaps))
	case plan.Game == castle.Name && typed(p.kitFile) != "":
		plan.Kit = new(castle.Kit)
		*plan.Kit, err = catalog.LoadKit(typed(p.kitFile))
	case plan.Game == castle.Name:
		plan.Kit = &p.session.Kits()[p.kit]
	}
	if err == nil && typed(p.seed) != "" {
		plan.Seed, err = catalog.ReadSeed(typed(p.seed))
	}
	return plan, err
}
