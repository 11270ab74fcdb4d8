package menu

import (
	"context"
	"fmt"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/text"
)

// AboutDesk is the desk's help.
var AboutDesk = []string{
	"The table has each pupil, what they are doing, how long since their last move, and their mistakes in that game or lesson.",
	"A task calls the pupils who are here, who lose nothing of what they were doing. With a due date it is homework, and only goes on their menu. " +
		"The lesson Hot and cold begins with a vote, whose answers you reveal.",
	"A lock turns off hints, the coach, undo, the map, reviews, puzzles and other lessons. A pause stops every screen and clock.",
	"A tournament's round pairs the pupils who are here, and each pair plays one deal from both sides. One round is a quick way to pair everybody up.",
}

// The desk's actions on the class.
const (
	SetWork    Word = "task"
	Lock       Word = "lock"
	Unlock     Word = "unlock"
	Pause      Word = "pause"
	Resume     Word = "resume"
	Reveal     Word = "reveal"
	NextRound  Word = "round"
	Latecomers Word = "late"
	Result     Word = "result"
	EndRounds  Word = "end"
	AddPupil   Word = "add"
	HideNames  Word = "names"
	TakeBack   Word = "undo"
)

// The desk's actions on one pupil.
const (
	WatchPupil  Word = "watch"
	PupilsGames Word = "games"
	NewCode     Word = "code"
	RenamePupil Word = "rename"
	RemovePupil Word = "remove"
)

// Action is something that a teacher can do now. Plain mode takes its word, and the screen has a key for each.
type Action struct {
	Word  Word
	Label string
	// Do returns a form, a question or what has been done.
	Do func(context.Context) (Outcome, error)
}

// says is an action that reports only that it is done.
func says(notice string, do func(context.Context) error) func(context.Context) (Outcome, error) {
	return func(ctx context.Context) (Outcome, error) {
		if err := do(ctx); err != nil {
			return Outcome{}, err
		}
		return Outcome{Notice: notice}, nil
	}
}

// asks has an action wait for a yes, unless there is no question.
func asks(question string, do func(context.Context) (Outcome, error)) func(context.Context) (Outcome, error) {
	if question == "" {
		return do
	}
	return func(context.Context) (Outcome, error) { return Outcome{Confirm: &Confirmation{question, do}}, nil }
}

// shows is an action that opens one of the desk's forms, which acts on the class as an overview has it.
func (m *Menus) shows(o *class.Overview, detail string) func(context.Context) (Outcome, error) {
	return func(context.Context) (Outcome, error) {
		at := route.DeskForm.With(detail)
		found := m.deskForm(o, at)
		found.At = at
		return Outcome{Form: found}, nil
	}
}

// DeskActions lists those that are worth offering as the class stands, the most needed first.
func (m *Menus) DeskActions(o *class.Overview) []Action {
	desk := o.Desk
	var actions []Action
	if o.Vote != nil && !o.Vote.Revealed {
		actions = append(actions, Action{Reveal, "reveal", asks("Show everybody the answers?", says("The answers are out.", desk.Reveal))})
	}
	actions = append(actions, Action{SetWork, "set task", m.shows(o, string(SetWork))}, lockAction(desk, o), pauseAction(desk, o))
	actions = append(actions, m.tournamentActions(o)...)
	if o.Undo != "" {
		actions = append(actions, Action{TakeBack, "take back", asks("Take back "+o.Undo+"?", func(ctx context.Context) (Outcome, error) {
			done, err := desk.Undo(ctx)
			return Outcome{Notice: done}, err
		})})
	}
	return append(actions, m.NamesAction(), Action{AddPupil, "add pupil", m.shows(o, string(AddPupil))})
}

func lockAction(desk *class.Desk, o *class.Overview) Action {
	lock := func(ctx context.Context) error { return desk.Lock(ctx, !o.Locked) }
	if o.Locked {
		return Action{Unlock, "unlock help", says("Help is back.", lock)}
	}
	return Action{Lock, "lock help", says("Help is locked.", lock)}
}

func pauseAction(desk *class.Desk, o *class.Overview) Action {
	pause := func(ctx context.Context) error { return desk.Pause(ctx, !o.Paused) }
	if o.Paused {
		return Action{Resume, "go on", says("The pause is over.", pause)}
	}
	return Action{Pause, "pause", says("Every screen and clock is paused.", pause)}
}

// NamesAction hides the pupils' names on this window, or shows them again.
func (m *Menus) NamesAction() Action {
	hidden := m.visit.Class.HidesNames()
	toggle := func(context.Context) error { return m.visit.Class.Desk().HideNames(!hidden) }
	if hidden {
		return Action{HideNames, "show names", says("Names are shown.", toggle)}
	}
	return Action{HideNames, "hide names", says("Names are hidden.", toggle)}
}

func (m *Menus) tournamentActions(o *class.Overview) []Action {
	desk := o.Desk
	s := o.Standings
	start := Action{Tournament, "tournament", m.shows(o, string(Tournament))}
	if s == nil {
		return []Action{start}
	}
	result := Action{Result, "correct result", m.shows(o, string(Result))}
	if s.Over {
		return []Action{start, result}
	}
	unfinished := ""
	if s.Playing > 0 {
		unfinished = fmt.Sprintf("Still playing: %s. Stop those games, with no result?", text.Count(s.Playing, "pair"))
	}
	return []Action{
		{NextRound, "next round", asks(unfinished, says(fmt.Sprintf("Round %d has begun.", s.Round+1), desk.NextRound))},
		{Latecomers, "seat latecomers", says("The latecomers are seated.", desk.SeatLatecomers)},
		result,
		{EndRounds, "end tournament", asks(unfinished, says("The tournament is over.", desk.EndTournament))},
	}
}

// PupilActions lists those on one pupil.
func (m *Menus) PupilActions(o *class.Overview, pupil class.Row) []Action {
	desk := o.Desk
	watch := func(ctx context.Context) (Outcome, error) {
		id, err := desk.LatestGame(ctx, pupil.ID)
		if err != nil {
			return Outcome{}, err
		}
		return opensGame(m.visit.Games.Oversee(ctx, id))
	}
	games := func(ctx context.Context) (Outcome, error) {
		return Opens(m.visit.Open(ctx, route.PupilsGames.With(fmt.Sprint(pupil.ID))))
	}
	recode := func(ctx context.Context) (Outcome, error) {
		slip, err := desk.Recode(ctx, pupil.ID)
		return Outcome{Notice: "The new code for " + pupil.Name + " is " + slip.Code, Code: slip.Code}, err
	}
	remove := says(pupil.Name+" is removed. You can take that back.", func(ctx context.Context) error { return desk.Remove(ctx, pupil.ID) })
	return []Action{
		{WatchPupil, "watch", watch},
		{PupilsGames, "past games", games},
		{NewCode, "new code", asks("Give "+pupil.Name+" a new code, and show it here? The old one stops for good.", recode)},
		{RenamePupil, "rename", m.shows(o, fmt.Sprint(RenamePupil, " ", pupil.ID))},
		{RemovePupil, "remove", asks("Remove "+pupil.Name+" from the class?", remove)},
	}
}

// MarkGrid sets marks out with a row for each of the desk's pupils, and a column for each task.
func MarkGrid(marks []class.Mark) (tasks []model.TaskNumber, byPupil map[model.PlayerID][]class.Mark) {
	byPupil = map[model.PlayerID][]class.Mark{}
	for _, mark := range marks {
		byPupil[mark.Player] = append(byPupil[mark.Player], mark)
		if mark.Player == marks[0].Player {
			tasks = append(tasks, mark.Task)
		}
	}
	return tasks, byPupil
}
