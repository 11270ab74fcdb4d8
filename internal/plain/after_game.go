package plain

import (
	"context"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/route"
)

// playFromMenu plays a game that has just been opened, unless that failed, and then any rematches.
func (c *console) playFromMenu(handle *match.Handle, err error) error {
	for err == nil && handle != nil {
		handle, err = c.playAndOfferMore(handle)
	}
	return err
}

// playAndOfferMore returns the next game, if the player asks for one.
func (c *console) playAndOfferMore(played *match.Handle) (another *match.Handle, err error) {
	defer played.Close()
	if err := c.play(played); err != nil {
		return nil, err
	}
	defer c.addToTrail(route.OfGame(played.Snapshot()))()
	c.announceRematches(played)
	defer func() { c.bulletin = nil }()
	open := func(start func(context.Context) (*match.Handle, error)) func() error {
		return func() (err error) {
			another, err = start(c.ctx())
			return err
		}
	}
	review := func() error {
		c.bulletin = nil
		return c.reviewAndOfferMore(played.Review(c.ctx()))
	}
	choices := []choice{back, {label: "Rematch", do: open(played.Rematch)}, {label: "Review", do: review}}
	if played.Snapshot().Tour.OnTour() {
		choices[1] = choice{word: nextWord, label: "On with the tour", do: c.playTour}
	}
	if next, ok := c.menus.NextAfter(played, played.Snapshot()); ok {
		do := c.leadsTo(next.To)
		if next.Play != nil {
			do = open(next.Play)
		}
		choices = append(choices, byWord(nextWord, "On to "+next.Name, do))
	}
	err = c.choose(choices...)
	return another, err
}

// announceRematches says that a rematch is waiting: now, or as soon as somebody asks for one.
func (c *console) announceRematches(played *match.Handle) {
	said := ""
	freshNews := func() string {
		news := played.Snapshot().RoomNews(prompts)
		if news == said {
			return ""
		}
		said = news
		return news
	}
	if news := freshNews(); news != "" {
		c.say(news)
	}
	c.bulletin = &bulletin{changed: played.Changed(), news: func() (string, bool) { return freshNews(), true }}
}
