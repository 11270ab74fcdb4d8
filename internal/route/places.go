package route

import (
	"slices"
	"strings"
)

// The places of a player on their own. Each is given its words, the title that a teacher's desk shows, and what may follow the words.
var (
	// Menu is the zero Route.
	Menu = Route{}
	// Group takes the word of one of the menu's rows that has more rows behind it.
	Group = place("menu", "Menu", needsDetail)
	// NewGame takes a game's name and its flags. Play takes only the name, and uses the player's last opponent.
	NewGame = place("", "Playing", needsDetail)
	Play    = place("play", "Playing", needsDetail)
	Options = place("options", "Options", needsDetail)
	// WithFriend chooses a game for two people at one keyboard.
	WithFriend = place("friend", "Options", noDetail)
	// Resume is the latest unfinished game, and Game takes the ID of any of the player's games.
	Resume = place("resume", "Playing", noDetail)
	Game   = place("resume", "Playing", needsDetail)
	// Deal takes the key of a game in which the player has not moved yet, and which so has no ID.
	Deal = place("deal", "Playing", needsDetail)
	// Help is the rules and the keys of the screen under it.
	Help = place("rules", "Help", noDetail)

	History    = place("history", "History", noDetail)
	Statistics = place("history statistics", "History", noDetail)
	Replay     = place("replay", "Replay", needsDetail)
	Review     = place("review", "Review", needsDetail)
	Map        = place("map", "Map", needsDetail)
	Ladder     = place("ladder", "Ladder", noDetail)
	Settings   = place("settings", "Settings", noDetail)

	Career = place("career", "Beach career", noDetail)
	Stage  = place("career", "Beach career", needsDetail)
	Ending = place("career ending", "Beach career", noDetail)
	// Tour begins a tour unless one is under way, and comes to OnTour, which goes on with it. TourStanding only looks.
	OnTour       = place("career tour on", "Beach tour", noDetail)
	Tour         = place("tour", "Beach tour", mayHaveDetail)
	TourStanding = place("career tour", "Beach tour", noDetail)
)

// The places for learning.
var (
	Lessons = place("learn", "Learn", noDetail)
	Lesson  = place("learn", "Learn", needsDetail)
	// Passed is the end of a lesson.
	Passed      = place("passed", "Learn", needsDetail)
	Daily       = place("daily", "Daily", noDetail)
	DailyPuzzle = place("daily puzzle", "Daily puzzle", noDetail)
	DailyGame   = place("daily game", "Daily", noDetail)
	DailyResult = place("daily result", "Daily", noDetail)
	// Puzzles may take the number of the puzzle in hand, which is then shown even if it is finished.
	Puzzles = place("puzzle", "Puzzle", mayHaveDetail)
	// OneMovePuzzle asks only for the first move in plain mode. On the full screen it is the same as Puzzles.
	OneMovePuzzle = place("puzzle one-move", "Puzzle", noDetail)
	Workshop      = place("workshop", "Workshop", noDetail)
	NewKit        = place("workshop new", "Workshop", noDetail)
	// Kit takes the ID of one of the player's drafts. No route ever names a file.
	Kit = place("workshop", "Workshop", needsDetail)
)

// The places of a server. No route ever holds a code that signs anybody in.
var (
	Rooms    = place("rooms", "Rooms", noDetail)
	HostForm = place("rooms host", "Rooms", noDetail)
	JoinForm = place("rooms join", "Rooms", noDetail)
	Join     = place("join", "Rooms", needsDetail)
	Watch    = place("watch", "Watching", needsDetail)
	// Rejoin is for a guest who found a room full, and may be the guest who has a seat there.
	Rejoin      = place("rejoin", "Rooms", needsDetail)
	Leaderboard = place("leaderboard", "Leaderboard", noDetail)
	ReturnCode  = place("return", "Return code", noDetail)

	ClassCode = place("class", "Class code", noDetail)
	Tasks     = place("tasks", "Tasks", noDetail)
	Task      = place("task", "Tasks", mayHaveDetail)
	// Quiz takes the number of a task that is one.
	Quiz       = place("quiz", "Quiz", needsDetail)
	Tournament = place("tournament", "Tournament", noDetail)
	Standings  = place("standings", "Tournament", noDetail)
	// Desk may name one of its panes.
	Desk = place("desk", "Desk", mayHaveDetail)
	// DeskForm takes the word of one of the desk's actions and, if that is about a pupil, their ID.
	DeskForm = place("desk form", "Desk", needsDetail)
	// DeskList takes the word of one of the desk's lists and, if that is about a pupil, their ID.
	DeskList = place("desk list", "Desk", needsDetail)
	// Roster takes a list of pupils, and Preview shows what adding them would do.
	Roster  = place("desk roster", "Desk", noDetail)
	Preview = place("desk preview", "Desk", noDetail)
	// Position takes a task's number, and the key of a position that pupils missed in it.
	Position = place("desk position", "Desk", needsDetail)
	// Teach asks whether to serve classes, and FirstClass for the name of the first. Both are only for whoever runs Recess.
	Teach      = place("teach", "Teach a class", noDetail)
	FirstClass = place("teach first", "Teach a class", noDetail)
	// PupilsGames takes a pupil's ID, and PupilsGame the ID of any game in the class.
	PupilsGames = place("desk games", "Desk", needsDetail)
	PupilsGame  = place("desk game", "Desk", needsDetail)
)

// The groups of the main menu.
var (
	BeachGroup    = Group.With("beach")
	LearnGroup    = Group.With("learn")
	TogetherGroup = Group.With("together")
	YouGroup      = Group.With("you")
	Groups        = []Route{BeachGroup, LearnGroup, TogetherGroup, YouGroup}
)

// withNames are the places that show pupils' real names, even at a desk that hides them.
var withNames = []Route{Rooms, Leaderboard, Roster, DeskForm.With("add"), DeskForm.With("rename"), DeskForm.With("columns")}

// ShowsNames reports whether a route must stay off a projector.
func (r Route) ShowsNames() bool {
	word, _, _ := strings.Cut(r.Detail, " ")
	return slices.Contains(withNames, r.With(word))
}
