package ui

import (
	"context"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

type cardMade struct{ card menu.Card }

// makeCard grades the game in the background. Until it has, the card has only the result.
func (p *playView) makeCard() tea.Cmd {
	v := p.visit
	handle := p.handle
	return p.background(p, func(ctx context.Context) tea.Msg { return cardMade{menu.CardFor(ctx, v, handle)} })
}

// nextKey is the way on from a win, or false if there is none.
func (p *playView) nextKey() (key.Binding, bool) {
	if !p.snap.Ended {
		return key.Binding{}, false
	}
	if p.snap.Tour.OnTour() {
		return keys.As(keys.Next, "on with the tour"), true
	}
	if p.snap.Daily != "" {
		return keys.As(keys.Next, "your result"), true
	}
	if menu.EndsCareer(p.snap) {
		return keys.As(keys.Next, "take the trophy"), true
	}
	next, ok := menu.NextAfter(p.visit, p.handle, p.snap)
	if !ok {
		return key.Binding{}, false
	}
	return keys.As(keys.Next, "on to "+next.Name), true
}

func (p *playView) goOn() tea.Cmd {
	if p.snap.Ended && p.snap.Tour.OnTour() {
		return leaveFor(p.app, &tourView{app: p.app})
	}
	if p.snap.Ended && p.snap.Daily != "" {
		return leaveFor(p.app, &dailyView{app: p.app})
	}
	if menu.EndsCareer(p.snap) {
		return p.push(&finaleView{p.app})
	}
	if next, ok := menu.NextAfter(p.visit, p.handle, p.snap); ok {
		return p.openGame(next.Play)
	}
	return nil
}

// partySize grows with whoever was beaten. A person counts as a middling computer.
func (p *playView) partySize() int {
	switch {
	case !p.snap.Ending.Celebrate || p.animation.staging():
		return 0
	case p.snap.Opponent == 0 || p.snap.Seat == game.Nobody:
		return 3
	}
	return int(p.snap.Opponent)
}

// drawCard has what matters most first, as a small window drops the rest.
func (p *playView) drawCard(a draw.Area) {
	t := a.Theme
	ending := p.snap.Ending
	card := p.card
	tone := t.Bold
	if ending.Celebrate {
		tone = t.Title
	}
	inside := a.Card(t.Panel, tone.Color).Inset(0, p.window.Gap())
	if p.window.Compact() { // it has no column to spare
		inside = a.Part(2, 0, a.W, a.H)
	}
	a = inside

	headline := a.TakeTop(1)
	x := headline.Write(0, 0, tone.Of(draw.Shorten(p.headline(), a.W)))
	earned := card.Earned
	if stars := max(card.Stars, p.snap.Stars); stars > 0 {
		x = headline.Write(x+2, 0, t.Stars(int(stars), int(model.MaxStars))...)
		if x+1+len(earned) <= a.W {
			headline.Write(x+1, 0, t.Good.Of(earned))
			earned = ""
		}
	}
	if a.H >= 4 && !p.window.Compact() {
		p.drawButtons(a.TakeBottom(1))
	}
	y := a.Paragraph(0, t.Plain.Of(ending.Why))
	y = a.Paragraph(y, t.Good.Bold().Of(earned))
	y = a.Paragraph(y, t.Bad.Bold().Of(card.Cost))
	y = a.Paragraph(y, t.Plain.Of(strings.TrimSpace(card.Accuracy+" "+card.Luck)))
	y = a.Paragraph(y, t.Muted.Of(card.Further+card.Lesson))
	if card.Skill != nil && y < a.H {
		drawSkill(a.Row(y), *card.Skill)
	}
}

func (p *playView) headline() string {
	if menu.EndsCareer(p.snap) {
		return p.snap.Ending.Result + " " + catalog.Champion + "!"
	}
	return p.snap.Ending.Result
}

// drawButtons offers as many as fit of the things to do next, the likeliest first.
func (p *playView) drawButtons(a draw.Area) {
	x := 0
	for i, binding := range p.commandKeys() {
		help := binding.Help()
		code, ok := keys.Labelled(help.Key)
		label := help.Key + " " + help.Desc
		if !ok || x+draw.Width(label)+2 > a.W {
			return
		}
		x = a.Button(x, 0, label, i == 0, draw.KeyTarget(code)) + 1
	}
}
