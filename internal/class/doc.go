// Package class is a server's classes: who is here, what has been set, the teacher's desk, the tournament and the marks.
//
// All that a teacher decides is stored first, and then read back like a change that another
// process has made. So the desk and the command line cannot act differently.
//
// # The desk writes first
//
// Each thing that a teacher does is one transaction, in desk.go.
//
//  1. It checks who is asking, and reads the class afresh.
//  2. It makes the change, and works out which parts of the class differ.
//  3. It refuses if any of those parts is not as the teacher's [Overview] showed it.
//  4. It stores the class, a notice, and the parts as they were, for undo.
//
// Undo puts those parts back, unless something later has changed them. Codes are never among the parts, so a replaced code cannot return.
//
// A notice is a stored line which tells every process that a class or a player has changed. The session package's Services.Follow
// acts on notices: it reads the class again, renames a player or disconnects one. The desk calls it after its own write, and
// a server calls it once a second and before each key. While nothing has changed, it reads one small file. If the database is slow,
// the key that finds the change waits at most a second, and other keys 50 ms. Then seatTournament makes the rooms agree with the tournament.
//
// The command recess teach runs a server inside the window's own process. Its desk is one more visit to that server,
// so it is the same desk as a remote teacher's. Only that visit may name files.
//
// # Pupils
//
// An [Attendee] is one window's place in a class. Live games and lessons ask it before they allow anything, and a front end
// takes its calls from it. A call is a teacher bringing a pupil to a task, or to their game in a tournament.
// Stopping early, asking for help or opening a second window must never raise a mark. So a question with no answer is wrong,
// an unfinished game has no mark, help in a try ends what it earns, and unfinished work shuts the help that is outside it.
// A try is graded once, when it ends, and an unfinished try whenever the marks are read.
// When a pupil moves to another class, a stand-in player keeps their marks in the first.
package class
