package catalog

import (
	"slices"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/castle"
)

// CastleRoll returns the tool that a turn of Sandcastles used, and the feet that it added.
func CastleRoll(turn game.Turn) (castle.Tool, int) {
	pick := turn.Picks[0]
	before := turn.Before.(castle.State)
	tools := before.Kit().Tools
	used := slices.IndexFunc(tools, func(tool castle.Tool) bool { return tool.Name == string(pick.Move) })
	return tools[used], turn.After.(castle.State).Heights()[pick.Seat] - before.Heights()[pick.Seat]
}

func castleLuck(turn game.Turn, seat game.Seat) float64 {
	if !pickedIn(turn, seat) {
		return 0
	}
	tool, feet := CastleRoll(turn)
	return float64(feet) - tool.Average()
}

func castleMoment(turn game.Turn, _, you game.Seat) Moment {
	tool, feet := CastleRoll(turn)
	if pickedIn(turn, you) {
		return rollMoment(feet, tool.Min, tool.Max, YourBadRoll, YourGoodRoll)
	}
	return rollMoment(feet, tool.Min, tool.Max, MyBadRoll, MyGoodRoll)
}
