package beach

import (
	"fmt"
	"math"

	"github.com/recess/recess/game"
)

const (
	// trials is the number of trial games for each action. The budget is fixed,
	// not timed, so that the same seed gives the same game on any machine.
	trials = 100
	// doubt is the part of its score that an action loses for going against the
	// rule of thumb, so that the noise in the trials alone cannot overrule it.
	doubt = 0.05
	// A finished castle counts finishWorth feet more, and a lead of closeFinish
	// feet counts as 73% of a win.
	finishWorth = 10
	closeFinish = 8
)

// Basis is [game.Estimate].
func (State) Basis() game.Basis { return game.Estimate }

// Choose plays by rule of thumb on none, a third, two thirds and all of its
// turns at levels 1 to 4, and aimlessly on the rest. Level 5 searches.
func (s State) Choose(seat game.Seat, level game.Level, dice *game.Dice) game.Move {
	switch {
	case level >= game.MaxLevel:
		return s.Judge(seat, dice).Best().Move
	case dice.RandomBetween(1, 3) < int(level):
		return s.sensible(seat, randomNoise(dice)).Move()
	}
	return s.aimless(seat, dice).Move()
}

// Judge estimates each action's score from trial games.
func (s State) Judge(seat game.Seat, dice *game.Dice) game.Ratings { return s.search(seat, dice) }

// Hint gives the builder's chance and then the best action, both as estimates.
func (s State) Hint(seat game.Seat, dice *game.Dice) []game.Hint {
	best := s.Judge(seat, dice).Best()
	return []game.Hint{
		{Text: fmt.Sprintf("Your chance is about %.0f%%, an estimate from %d trial games an action.", 100*best.Score, trials)},
		{Text: fmt.Sprintf("Try the %s. It did best in the trial games, which is only an estimate.", best.Move), Move: best.Move},
	}
}

// search plays each action out many times. Every action meets the same luck,
// so that far fewer trials can tell them apart.
func (b *board) search(seat game.Seat, dice *game.Dice) game.Ratings {
	var ratings game.Ratings
	var actions []Action
	for action := range b.legal(seat) {
		actions = append(actions, action)
		ratings = append(ratings, game.Rating{Move: action.Move()})
	}
	start := *b
	start.known = new(knownWorths)
	for trial := range trials {
		luck := *game.Seed(dice.RandomBetween(0, 1<<30)).Dice(trial, seat, game.ForSearch)
		for i, action := range actions {
			ratings[i].Score += start.trial(seat, action, luck) / trials
		}
	}
	usual := b.sensible(seat, 0)
	for i, action := range actions {
		if action != usual {
			ratings[i].Score *= 1 - doubt
		}
	}
	return ratings
}

// trial plays a copy of the game to its end, and returns the seat's score.
func (b board) trial(me game.Seat, first Action, dice game.Dice) float64 {
	var (
		picks   [MaxBuilders]Action
		rolled  rolls
		results [MaxBuilders]Result
	)
	if packing := dice.RandomBetween(0, len(packings)-1); b.packing == unpacked {
		b.packing = packing
	}
	for opening := true; !b.over(); opening = false {
		hit := dice.RandomBetween(knockLow, knockHigh)
		for seat := range game.Seat(b.seats) {
			action := first
			if seat != me {
				action = b.sensible(seat, randomNoise(&dice))
			} else if !opening {
				action = b.sensible(seat, 0)
			}
			picks[seat] = action
			rolled.knock[seat] = hit
			rolled.feet[seat] = dice.RandomBetween(specs[action].low, specs[action].high)
		}
		b.resolve(&picks, &rolled, &results)
		b.sand = b.nextSand
		b.nextSand = Sand(dice.RandomBetween(int(Wet), int(Dry)))
	}
	return b.softShare(me)
}

// softShare counts a narrow win as a little less than a win and a narrow loss
// as a little more than nothing. That steadies the estimate, and it keeps a
// builder who is sure to win, or to lose, from dawdling until the tide.
func (b *board) softShare(me game.Seat) float64 {
	progress := func(builder *Builder) int {
		if b.finished(builder) {
			return Goal + turretWorth*builder.Turrets + finishWorth + (builder.Height-Goal)/2
		}
		return min(builder.Height, Goal) + turretWorth*builder.Turrets
	}
	rival := 0
	for seat := range game.Seat(b.seats) {
		if seat != me {
			rival = max(rival, progress(&b.builders[seat]))
		}
	}
	return 1 / (1 + math.Exp(float64(rival-progress(&b.builders[me]))/closeFinish))
}
