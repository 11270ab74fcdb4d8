package plain

import (
	"fmt"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/review"
	"github.com/recess/recess/internal/store"
)

const historyPage = 10

func (c *console) history(before store.GameID) error {
	games, err := c.session.History(store.Page{Before: before, Size: historyPage})
	if err == nil && before == 0 {
		err = c.statistics()
	}
	if err != nil {
		return err
	}
	choices := []choice{back}
	for _, g := range games {
		label := fmt.Sprintf("Game %d: %s, %s, %s", g.ID, catalog.Find(g.Game).Title, g.Status, g.Describe())
		choices = append(choices, choice{label, func() error { return c.oneGame(g) }})
	}
	if len(games) == historyPage {
		choices = append(choices, choice{"Older games", func() error { return c.history(games[historyPage-1].ID) }})
	}
	return c.choose(choices...)
}

func (c *console) statistics() error {
	stats, err := c.session.Stats()
	for _, tally := range stats.Tallies {
		against := "people"
		if tally.Opponent != 0 {
			against = fmt.Sprint("level ", tally.Opponent)
		}
		c.sayf("%s against %s: won %d of %d.", catalog.Find(tally.Game).Title, against, tally.Won, tally.Played())
	}
	c.sayf("Your streak is %d, and your best %d.", stats.Streak, stats.BestStreak)
	return err
}

func (c *console) oneGame(g store.Summary) error {
	choices := []choice{
		back,
		{"Replay", func() error {
			look, err := c.session.Look(g.ID, false)
			if err == nil {
				c.replay(look)
			}
			return err
		}},
		{"Review", func() error { return c.study(c.session.Look(g.ID, true)) }},
		{"Delete", func() error {
			return c.choose(back, choice{"Delete it for good", func() error { return c.session.Delete(g.ID) }})
		}},
	}
	if g.Status == store.Unfinished {
		choices = append(choices, choice{"Resume", func() error { return c.sitting(c.session.Open(g.ID)) }})
	}
	return c.choose(choices...)
}

// study reviews a game, and offers its map and another try.
func (c *console) study(look review.Game, err error) error {
	if err != nil {
		return err
	}
	c.review(look)
	return c.choose(back,
		choice{"Map", func() error { c.drawMap(look); return nil }},
		choice{"Try again from a move", func() error {
			move, err := c.number("From which move?", len(look.Turns))
			if err != nil {
				return err
			}
			return c.sitting(c.session.TryAgain(look.ID, move-1))
		}})
}

func (c *console) rooms() error {
	rooms, _, err := c.session.Rooms()
	if err != nil {
		return err
	}
	choices := []choice{back, {"Join by code", func() error {
		code, err := c.read("The room's code?")
		if err != nil {
			return err
		}
		return c.sitting(c.session.JoinOrWatch(code))
	}}}
	for _, entry := range catalog.Games {
		choices = append(choices, choice{"Host " + entry.Title, func() error { return c.sitting(c.session.Host(catalog.Usual(entry.Name))) }})
	}
	for _, room := range rooms {
		label := fmt.Sprintf("Room %s: %s with %s, %d free", room.Code, catalog.Find(room.Game).Title, room.Players(), room.Free())
		choices = append(choices, choice{label, func() error { return c.sitting(c.session.JoinOrWatch(string(room.Code))) }})
	}
	return c.choose(choices...)
}

func (c *console) leaderboard() error {
	standings, err := c.session.Leaderboard()
	if len(standings) == 0 && err == nil {
		c.say("Nobody has finished a game yet.")
	}
	for i, s := range standings {
		c.sayf("%d. %s: %d points, won %d of %d", i+1, s.Name, s.Points, s.Won, s.Played())
	}
	return err
}
