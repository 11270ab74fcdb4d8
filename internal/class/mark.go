package class

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/recess/recess/internal/model"
)

// Mark is how one pupil has done at one task. Unless a field says otherwise, it is about their best try.
type Mark struct {
	Player model.PlayerID   `json:"player"`
	Name   string           `json:"name"`
	Task   model.TaskNumber `json:"task"`
	Status Status           `json:"status"`
	Tries  int              `json:"tries"`
	// Chances counts the turns on which some moves were better than others, or a lesson's questions, and Found those that were got right.
	Found    int  `json:"found"`
	Chances  int  `json:"chances"`
	Assisted bool `json:"assisted"`
	// Game is 0 for a lesson, and for a game that was not begun.
	Game  model.GameID `json:"game_id"`
	Title string       `json:"title"`
	// Late means that it was finished after the day on which it was due.
	Late     bool   `json:"late"`
	SchoolID string `json:"school_id"`
	// The accuracies are in percent. They are nil for a task that is not started.
	Accuracy      *int   `json:"accuracy"`
	FirstStatus   Status `json:"first_status"`
	FirstAccuracy *int   `json:"first_accuracy"`
	Removed       bool   `json:"removed"`
	// BestTry counts from 1, so any higher one was a replay.
	BestTry       int  `json:"best_try"`
	FirstAssisted bool `json:"first_assisted"`
	// Ungraded are the games whose figures have not been worked out yet.
	Ungraded []model.GameID `json:"-"`
}

// markOfAnswers is the mark for one try at some questions.
func markOfAnswers(status Status, found, chances int) Mark {
	if status == NotStarted {
		return Mark{Status: status, FirstStatus: status}
	}
	accuracy := percentRight(found, chances)
	return Mark{Status: status, FirstStatus: status, Tries: 1, BestTry: 1, Found: found, Chances: chances, Accuracy: &accuracy, FirstAccuracy: &accuracy}
}

// percentRight rounds to the nearest whole number, as a teacher would: 2 of 3 is 67.
func percentRight(found, chances int) int {
	return int(math.Round(100 * float64(found) / float64(max(chances, 1))))
}

// Brief is the best try in a few words: "won 3/4".
func (m Mark) Brief() string {
	brief := string(m.Status)
	if m.Chances > 0 {
		brief += fmt.Sprintf(" %d/%d", m.Found, m.Chances)
	}
	if m.Assisted {
		brief += " helped"
	}
	if m.Late {
		brief += " late"
	}
	return brief
}

// FirstTryWords follow [Mark.Brief], with the gradebook's mark if there is one.
func (m Mark) FirstTryWords() string {
	switch {
	case m.FirstAccuracy == nil:
		return ""
	case m.BestTry > 1:
		return fmt.Sprintf(" That was try %d, and the first is marked %d%%.", m.BestTry, *m.FirstAccuracy)
	}
	return fmt.Sprintf(" Marked %d%%.", *m.FirstAccuracy)
}

// Cell is the mark as the desk's gradebook has it: the first try, and a later one that was better.
func (m Mark) Cell() string {
	switch {
	case m.Status == NotStarted:
		return "·"
	case m.Ungraded != nil:
		return "…"
	}
	cell := fmt.Sprint(*m.FirstAccuracy, "%")
	if m.FirstAssisted {
		cell += "*"
	}
	switch {
	case m.BestTry > 1:
		cell += fmt.Sprint(" then ", *m.Accuracy, "%")
	case m.Status == Unfinished:
		cell += " so far"
	case m.Status != Done:
		cell += " " + string(m.Status)
	}
	if m.Late {
		cell += " late"
	}
	return cell
}

func percentCell(percent *int) string {
	if percent == nil {
		return ""
	}
	return strconv.Itoa(*percent)
}

// MarkSheet is marks as a spreadsheet has them, with the keys of their JSON as the headings.
func MarkSheet(marks []Mark) [][]string {
	rows := [][]string{strings.Fields(`player name task status tries found chances assisted game_id title late
		school_id accuracy first_status first_accuracy removed best_try first_assisted`)}
	for _, m := range marks {
		rows = append(rows, []string{
			fmt.Sprint(m.Player), m.Name, fmt.Sprint(m.Task), string(m.Status), strconv.Itoa(m.Tries), strconv.Itoa(m.Found),
			strconv.Itoa(m.Chances), strconv.FormatBool(m.Assisted), fmt.Sprint(m.Game), m.Title, strconv.FormatBool(m.Late),
			m.SchoolID, percentCell(m.Accuracy), string(m.FirstStatus), percentCell(m.FirstAccuracy), strconv.FormatBool(m.Removed),
			strconv.Itoa(m.BestTry), strconv.FormatBool(m.FirstAssisted),
		})
	}
	return rows
}
