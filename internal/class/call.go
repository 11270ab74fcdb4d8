package class

import (
	"fmt"
	"slices"
	"strings"

	"github.com/recess/recess/internal/model"
)

// Call takes a pupil away from what they are doing: to a task, or else to their game in the tournament.
type Call struct {
	Task model.Task
	Room model.RoomCode
	// SecondLeg means that their first game of the round has just ended.
	SecondLeg bool
}

// Words announce the call.
func (c Call) Words() string {
	switch {
	case c.Room == "":
		return "Your teacher has set " + Describe(c.Task) + "."
	case c.SecondLeg:
		return "Now the same deal, from the other side."
	}
	return "Here is your game in the tournament."
}

// TakeCall returns where the window is to go, once, or false if it has nowhere new.
func (a *Attendee) TakeCall() (call Call, called bool) {
	a.asPupil(func(room *classroom, _ *pupil) {
		seat, task := room.seatOf(a.identity), taskInHand(&room.class)
		switch {
		case room.class.Paused:
		case seat.Room != "" && seat.Room != a.calledRoom:
			a.calledRoom = seat.Room
			call, called = seat, true
		case task.Number > a.calledTask:
			a.calledTask = task.Number
			call, called = Call{Task: task}, true
		}
	})
	return call, called
}

// Seat is the call to the pupil's game in the tournament. It has no room if they have no game.
func (a *Attendee) Seat() (call Call) {
	a.asPupil(func(room *classroom, _ *pupil) { call = room.seatOf(a.identity) })
	return call
}

func (c *classroom) idOf(identity model.Identity) model.PlayerID {
	if i := slices.IndexFunc(c.class.Members, func(m model.Member) bool { return m.Identity == identity }); i >= 0 {
		return c.class.Members[i].ID
	}
	return 0
}

func (c *classroom) seatOf(identity model.Identity) Call {
	id := c.idOf(identity)
	for _, pair := range roundInPlay(c.class.Tournament).Pairs {
		if leg, due := c.legs.due(pair); due && slices.Contains(pair.Players[:], id) {
			return Call{Room: c.legs[pair.Fixture(leg)].room, SecondLeg: leg > 0}
		}
	}
	return Call{}
}

// State is all that a pupil is told of when it changes.
type State struct {
	model.ClassRules
	// Voting is the task whose vote is open, and Homework the latest that is homework. Either can be 0.
	Voting, Homework model.TaskNumber
	// ByeIn is the round in play, if the pupil has its bye.
	ByeIn int
}

// State returns the pupil's.
func (a *Attendee) State() State {
	state := State{ClassRules: a.Rules()}
	a.asPupil(func(room *classroom, _ *pupil) {
		if task := taskInHand(&room.class); task.Voting {
			state.Voting = task.Number
		}
		state.Homework = latestTask(&room.class, func(task model.Task) bool { return task.Due != "" }).Number
		if bye := roundInPlay(room.class.Tournament).Bye; bye != 0 && bye == room.idOf(a.identity) {
			state.ByeIn = len(room.class.Tournament.Rounds)
		}
	})
	return state
}

// News says what has changed since an earlier state, or nothing.
func (s State) News(was State) string {
	var news []string
	say := func(changed bool, sentence string) {
		if changed {
			news = append(news, sentence)
		}
	}
	say(s.Paused && !was.Paused, "Your teacher has paused the class.")
	say(!s.Paused && was.Paused, "The pause is over.")
	say(s.Locked && !was.Locked, "Your teacher has locked help.")
	say(!s.Locked && was.Locked, "Help is back.")
	say(s.Voting == 0 && was.Voting != 0, "The vote is over, and its answers are out.")
	say(s.Homework > was.Homework, "There is new homework on your menu.")
	say(s.ByeIn != 0 && s.ByeIn != was.ByeIn, fmt.Sprintf("You have the bye in round %d, which counts as two wins.", s.ByeIn))
	return strings.Join(news, " ")
}
