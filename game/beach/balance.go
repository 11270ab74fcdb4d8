package beach

import "github.com/recess/recess/game"

// Balance says whether the rules make a good game, as averages over many.
type Balance struct {
	Games  int     `json:"games"`
	Rounds float64 `json:"rounds"`
	// Tide is the part of the games that the tide ended.
	Tide float64 `json:"tide"`
	// Seats is each seat's share of the wins.
	Seats []float64 `json:"seats"`
	// Actions is each action's share of the turns.
	Actions map[game.Move]float64 `json:"actions"`
}

// SelfPlay plays a whole game with a computer of the given level in each seat.
func SelfPlay(levels []game.Level, seed game.Seed) (game.Timeline, error) {
	line, err := game.Record{Setup: Setup{Builders: len(levels)}}.Replay()
	if err == nil {
		line, err = line.Settle(seed)
	}
	for next := 0; err == nil && !line.Now.Winners().Over(); next++ {
		seat := game.Seat(next % len(levels))
		move := line.Now.SeenBy(seat).Choose(seat, levels[seat], seed.Dice(line.Now.Turn(), seat, game.ForPick))
		line, err = line.Play(game.Play{Seat: seat, Move: move}, seed)
	}
	return line, err
}

// Tally counts finished games toward a [Balance]. The zero Tally is ready to use.
type Tally struct {
	games, rounds, tides, seats int
	twelfths                    [MaxBuilders]int // of a win, so that the order of adding cannot matter
	picks                       [hidden]int
}

// Add counts one game from [SelfPlay].
func (t *Tally) Add(line game.Timeline) {
	for _, turn := range line.Turns {
		for _, pick := range turn.Picks {
			action, _ := actionNamed(pick.Move)
			t.picks[action]++
		}
	}
	winners := line.Now.Winners()
	for _, seat := range winners {
		t.twelfths[seat] += 12 / len(winners)
	}
	if end, ok := line.Now.(State); ok && !end.anyFinished() {
		t.tides++
	}
	t.games++
	t.rounds += len(line.Turns)
	t.seats = line.Setup.Seats()
}

// Balance returns the averages so far.
func (t *Tally) Balance() Balance {
	games := float64(max(t.games, 1))
	balance := Balance{Games: t.games, Rounds: float64(t.rounds) / games, Tide: float64(t.tides) / games, Actions: map[game.Move]float64{}}
	for _, twelfths := range t.twelfths[:t.seats] {
		balance.Seats = append(balance.Seats, float64(twelfths)/12/games)
	}
	for action := Pail; action <= Mould; action++ {
		balance.Actions[action.Move()] = float64(t.picks[action]) / float64(max(t.rounds*t.seats, 1))
	}
	return balance
}
