package class

import (
	"fmt"
	"time"

	"github.com/recess/recess/internal/model"
)

// Row is one pupil.
type Row struct {
	ID   model.PlayerID
	Name string
	Here bool
	// Doing is empty for a pupil who is away.
	Doing string
	// Waiting means that the next move is somebody else's, and otherwise Idle is the time since their last.
	Waiting bool
	Idle    time.Duration
	// Mistakes are those in the game, lesson or puzzles that they are at or last were.
	Mistakes int
	Status   Status
}

// Since words how long the pupil has been still: "45 s", "3 min" or "waiting".
func (r Row) Since() string {
	switch {
	case !r.Here:
		return ""
	case r.Waiting:
		return "waiting"
	case r.Idle < time.Minute:
		return fmt.Sprint(int(r.Idle.Seconds()), " s")
	}
	return fmt.Sprint(int(r.Idle.Minutes()), " min")
}

// Stuck reports whether the pupil has been still for long enough to want a teacher.
func (r Row) Stuck() bool { return r.Here && !r.Waiting && r.Idle >= time.Minute }

func (c *classroom) row(p *pupil, here bool, o *Overview) Row {
	row := Row{Here: here, Doing: p.doing, Mistakes: p.misses, Waiting: c.class.Paused}
	row.Idle = min(o.made.Sub(p.lastMove), o.made.Sub(c.class.Resumed))
	if o.Task.Number != 0 {
		row.Status = p.statusOf(o.Task)
	}
	if p.atGame && p.doing == AtGame {
		row.Doing = p.seen.title
		row.Waiting = row.Waiting || p.seen.waiting
		if p.seen.rivals != "" && !o.HidesNames {
			row.Doing += " vs " + p.seen.rivals
		}
	}
	if p.misses == 0 && (p.doing == AtGame || p.doing == AtMenu) {
		row.Mistakes = p.seen.choices.Chances - p.seen.choices.Found
	}
	if !here {
		row.Doing = ""
	}
	return row
}

// What a window tells [Attendee.Doing] at a game, and when it has nothing more to say.
const (
	AtGame = "Watching"
	AtMenu = "Menu"
)
