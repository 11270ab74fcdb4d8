package class

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/review"
	"github.com/recess/recess/internal/text"
)

// lookEvery is the most often that a desk is worked out again, however busy the class.
const lookEvery = time.Second

// Overview is the class at one moment, as its teacher sees it.
type Overview struct {
	Name                       string
	Locked, Paused, HidesNames bool
	Pupils                     []Row
	// Here counts the pupils who are connected.
	Here int
	// Task is the latest, or the zero Task. Finished counts those who have seen it through.
	Task     model.Task
	Finished int
	// Vote is nil unless the task in hand has one, and Standings unless there has been a tournament.
	Vote      *Vote
	Standings *Standings
	// Undo names the action that can be taken back, if any.
	Undo string

	made    time.Time
	changed <-chan struct{}
}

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

// Vote is the class's marks for each heap.
type Vote struct {
	// Heaps are in order from 1.
	Heaps    []HeapVotes
	Revealed bool
	// Complete counts the pupils who have marked every heap.
	Complete int
}

// HeapVotes are those on one heap. IsCold is false until the answers are revealed.
type HeapVotes struct {
	Hot, Cold int
	IsCold    bool
}

// gameSeen is a pupil's game as far as a desk has graded it.
type gameSeen struct {
	id           model.GameID
	turns, undos int
	choices      review.Choices
	// title and rivals say what it is. Rivals are people, whose names may have to be hidden.
	title, rivals string
	waiting       bool
}

// Look returns the class as it stands.
func (d *Desk) Look(ctx context.Context) (Overview, error) {
	if err := d.school.events.CatchUp(ctx); err != nil {
		return Overview{}, err
	}
	if err := d.gradeNewMoves(ctx); err != nil {
		return Overview{}, err
	}
	var overview Overview
	err := d.in(func(room *classroom) { overview = room.overview(d.asker != nil && d.asker.hidesNames) })
	return overview, err
}

// Await returns when there is reason to look again: something has changed, or somebody is here whose time is running.
func (o *Overview) Await(ctx context.Context) {
	select {
	case <-time.After(time.Until(o.made.Add(lookEvery))):
	case <-ctx.Done():
	}
	if o.Here > 0 && !o.Paused {
		return
	}
	select {
	case <-o.changed:
	case <-ctx.Done():
	}
}

// gradeNewMoves is done only for a desk that is looking, so a class without one costs no grading.
func (d *Desk) gradeNewMoves(ctx context.Context) error {
	stale := map[model.Identity]pupil{}
	err := d.in(func(room *classroom) {
		for identity, p := range room.pupils {
			if p.stale && p.game != 0 {
				stale[identity] = *p
			}
			p.stale = false
		}
	})
	for identity, p := range stale {
		g, gone := d.school.games.Game(ctx, p.game)
		if gone != nil { // it was left before its first move
			continue
		}
		seen := p.seen
		err = d.school.games.Search(ctx, func() { seen = seen.after(&g, g.Seats.Of(identity)) })
		d.school.in(d.class, func(room *classroom) { room.pupil(identity).seen = seen })
	}
	return err
}

// after grades only the turns that are new.
func (s gameSeen) after(g *model.Game, seat game.Seat) gameSeen {
	if s.id != g.ID || s.undos != g.Undos || s.turns > len(g.Turns) {
		s = gameSeen{id: g.ID, undos: g.Undos}
	}
	for ; s.turns < len(g.Turns); s.turns++ {
		s.choices = s.choices.With(g.Turns[s.turns], seat)
	}
	s.title = catalog.TitleAt(g.Setup.Game(), g.Stage, g.Tour)
	switch {
	case g.Task != 0:
		s.title = fmt.Sprint("Task ", g.Task)
	case g.Fixture != 0:
		s.title = fmt.Sprint("Game ", g.Fixture.Leg()+1)
	}
	s.rivals = ""
	switch {
	case g.Ended() && seat != game.Nobody:
		s.title += ", " + string(g.Status(seat))
	case g.Room != "":
		s.rivals = strings.Join(g.Seats.Names(seat), ", ")
	default:
		s.title += fmt.Sprint(", ", catalog.Find(g.Setup.Game()).TurnWord(), " ", len(g.Turns)+1)
	}
	s.waiting = g.InOpenRoom() && !slices.Contains(g.Due(), seat)
	return s
}

func (c *classroom) overview(hidesNames bool) Overview {
	if c.changed == nil {
		c.changed = make(chan struct{})
	}
	here := c.present()
	o := Overview{
		Name:       c.class.Name,
		Locked:     c.class.Locked,
		Paused:     c.class.Paused,
		HidesNames: hidesNames,
		Task:       currentTask(&c.class),
		Vote:       c.vote(),
		Standings:  standingsOf(&c.class, c.legs),
		made:       time.Now(),
		changed:    c.changed,
	}
	if len(c.undo) > 0 {
		o.Undo = c.undo[len(c.undo)-1].words
	}
	for _, member := range c.class.Pupils() {
		row := c.row(c.pupil(member.Identity), here[member.Identity], &o)
		row.ID = member.ID
		row.Name = member.Name
		o.Pupils = append(o.Pupils, row)
		if row.Here {
			o.Here++
		}
		if row.Status.Finished() {
			o.Finished++
		}
	}
	if hidesNames {
		o.hideNames()
	}
	return o
}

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

// hideNames also shuffles the rows, as the order of the register would give the names away.
func (o *Overview) hideNames() {
	scrambled := func(id model.PlayerID) uint32 { return uint32(id) * 2654435761 }
	slices.SortFunc(o.Pupils, func(a, b Row) int { return int(scrambled(a.ID)>>1) - int(scrambled(b.ID)>>1) })
	names := map[model.PlayerID]string{}
	for i := range o.Pupils {
		o.Pupils[i].Name = fmt.Sprint("Pupil ", i+1)
		names[o.Pupils[i].ID] = o.Pupils[i].Name
	}
	if o.Standings != nil {
		o.Standings.rename(names)
	}
}

func (c *classroom) vote() *Vote {
	task := taskInHand(&c.class)
	if task.Lesson == "" {
		return nil
	}
	lesson, _ := learn.Find(task.Lesson)
	if lesson.VoteTo == 0 {
		return nil
	}
	vote := &Vote{Heaps: make([]HeapVotes, lesson.VoteTo), Revealed: !task.Voting}
	for i := range vote.Heaps {
		vote.Heaps[i].IsCold = vote.Revealed && learn.IsCold(i+1)
	}
	for _, member := range c.class.Pupils() {
		votes := c.pupil(member.Identity).work[task.Number].Votes
		if len(votes) >= lesson.VoteTo {
			vote.Complete++
		}
		for i := range min(len(votes), lesson.VoteTo) {
			if votes[i] == learn.ColdVote {
				vote.Heaps[i].Cold++
			} else {
				vote.Heaps[i].Hot++
			}
		}
	}
	return vote
}

// Summary says how the class stands, the parts that matter least first.
func (o *Overview) Summary() []string {
	var parts []string
	if o.Locked {
		parts = append(parts, "help locked")
	}
	if o.Paused {
		parts = append(parts, "paused")
	}
	return append(parts, fmt.Sprintf("%d of %d here", o.Here, len(o.Pupils)))
}

// TaskLine says what was last set and how many have finished it, or nothing.
func (o *Overview) TaskLine() string {
	if o.Task.Number == 0 {
		return ""
	}
	return fmt.Sprintf("%s. %s finished.", Describe(o.Task), text.Count(o.Finished, "pupil"))
}
