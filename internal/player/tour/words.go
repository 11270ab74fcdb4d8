package tour

import (
	"fmt"

	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/text"
)

// Title is the tour's name in menus.
const Title = "Beach tour"

// Pitch is the tour in a sentence or two.
const Pitch = "Seven beaches and three lives. Each beach has a twist, each win brings a prize, and Sage is waiting at the end."

// Rules are the paragraphs of the tour's help.
var Rules = []string{
	Pitch + " A loss costs a life, and then you try that beach again with new dice. A draw costs nothing.",
	fmt.Sprintf("Prizes last for the tour, and some are strong together. You have %d slots, so a late prize means giving one up. "+
		"Your career's skill stays at home.", Slots),
	fmt.Sprintf("A win scores %d points, %d more for each round left before the tide, and one for each foot of your lead, up to %d. "+
		"Clearing the tour adds %d for each life left, and opens a grade with stronger rivals. Points are multiplied by the grade.",
		pointsForWin, pointsForRound, mostForLead, pointsForLife),
	"Leave whenever you like: the tour waits as it was. One with help or a chosen seed is not kept among your best.",
}

// LivesLeft words the lives: "2 lives".
func (s Standing) LivesLeft() string {
	if s.Lives == 1 {
		return "1 life"
	}
	return fmt.Sprint(s.Lives, " lives")
}

// Status has the parts that matter least first: "grade 1", "420 points", "2 lives".
func (s Standing) Status() []string {
	return []string{fmt.Sprint("grade ", s.Grade), text.Count(s.Points, "point"), s.LivesLeft()}
}

// Held says what each of the player's prizes does.
func (s Standing) Held() []string {
	var lines []string
	for _, prize := range s.Prizes.List() {
		lines = append(lines, catalog.PrizeLine(prize))
	}
	return lines
}

// News says what a step, which must be a game, came to.
func News(step model.TourStep, after Standing) string {
	switch {
	case step.Game == model.Drawn:
		return "A draw costs no life. Try this beach again."
	case after.Cleared():
		return fmt.Sprintf("Tour cleared, with %s!", text.Count(after.Points, "point"))
	case step.Game == model.Won:
		return fmt.Sprintf("%s, and a prize to choose.", text.Count(step.Points, "point"))
	case after.Lives == 0:
		return "That was your last life."
	}
	return "You have " + after.LivesLeft() + " left."
}

// Headline is how a tour that is over ended.
func (s Standing) Headline() string {
	switch {
	case s.Cleared():
		return "Tour cleared!"
	case s.GaveUp:
		return "Tour given up."
	}
	return "Out of lives."
}

// Card says what a tour that is over came to, a sentence to a line.
func (s Standing) Card(tours model.Tours) []string {
	lines := []string{fmt.Sprintf("You won %d of %d beaches at grade %d, for %s.", s.Won, Beaches, s.Grade, text.Count(s.Points, "point"))}
	switch {
	case s.Assisted:
		lines = append(lines, "With help, it is not kept among your best.")
	case s.ChosenSeed:
		lines = append(lines, "With a chosen seed, it is not kept among your best.")
	case len(tours.Best) > 0 && tours.Best[0].Tour == s.ID:
		lines = append(lines, "That is your best yet!")
	}
	if s.Cleared() && s.Grade < Grades {
		lines = append(lines, fmt.Sprintf("Grade %d is open.", s.Grade+1))
	}
	return append(lines, fmt.Sprintf("Its seed was %d.", s.Seed))
}

// Heading names the beach: "Beach 3 of 7".
func (l Leg) Heading() string { return fmt.Sprintf("Beach %d of %d", l.Number, Beaches) }

// Twist is the name of the beach's twist.
func (l Leg) Twist() string { return string(l.Setup.Twist) }

// TwistLine names the twist and says what it does.
func (l Leg) TwistLine() string { return catalog.TwistLine(l.Setup.Twist) }

// Warning tells of the twist while a prize is being chosen.
func (l Leg) Warning() string { return "Next: " + l.Twist() + ". " + l.Setup.Twist.Rule() }

// Against names the rivals, and says how much stronger than usual they are.
func (l Leg) Against() string {
	var names []string
	for _, rival := range l.Rivals {
		names = append(names, fmt.Sprintf("%s (level %d)", rival.Name, rival.Level))
	}
	line := "Against " + text.List(names, "and")
	if bonus := l.Setup.SkillBonus(l.Setup.RivalSkill); bonus > 0 {
		line += fmt.Sprintf(", building %d%% more", bonus)
	}
	return line + "."
}

// Habits tells the rivals' habits.
func (l Leg) Habits() []string {
	start, err := l.Setup.Start()
	if err != nil {
		return nil
	}
	return catalog.Find(beach.Name).Habits(start, l.Rivals)
}
