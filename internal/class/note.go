package class

// Note says why a mark in the gradebook is missing, or is not simply that of a finished first try.
type Note string

// The notes.
const (
	NoNote         Note = ""
	NoteUnfinished Note = "unfinished"
	NoteHelped     Note = "helped"
	// NoteDidNothing is for a pupil who was in the lesson or opened the task, and gave no answer.
	NoteDidNothing Note = "did nothing"
	// NoteAway is for a pupil who was not here while the class was at the task.
	NoteAway Note = "away"
	// NoteNotStarted is for homework, and for a task from before attendance was recorded.
	NoteNotStarted Note = "not started"
)

// hasWork reports whether the note goes with something that the pupil has done.
func (n Note) hasWork() bool { return n == NoNote || n == NoteUnfinished || n == NoteHelped }

func noteOnNoWork(work Work) Note {
	switch {
	case work.Lesson.Present:
		return NoteDidNothing
	case work.Task.Due == "" && work.Task.SetOn != "":
		return NoteAway
	}
	return NoteNotStarted
}
