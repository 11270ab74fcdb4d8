package menu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/learn/workshop"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/text"
)

// AboutLessons is the lessons' help.
const AboutLessons = "Each lesson is a few lines and then something to do, and a wrong answer is played out so that you can see why. " +
	"It ends with a check on fresh positions, in which you may miss one."

// AboutPuzzles is the puzzles' help.
const AboutPuzzles = "Win each puzzle to the last marble or, in Sandcastles, pick the one tool that is clearly best. " +
	"Two solved with no slip and no hint take you up a grade. The worst move of each game that you finish comes back until you have mended it."

// AboutWorkshop is the workshop's help.
var AboutWorkshop = []string{
	"Design a kit for Sandcastles. It is kept as you type, bad values too, and once it has none it is offered in the game's options and in rooms.",
	"A tool's spread is its standard deviation. Best on is the part of the turns on which it is the one best pick, " +
		"and Alone is the score of a player who uses only that tool. Every figure is exact.",
}

// LessonCount words how many lessons have been passed: "3 of 11 passed".
func LessonCount(learning model.Learning) string {
	return fmt.Sprintf("%d of %d passed", learn.Done(learning), len(learn.Lessons()))
}

func studyItems(profile model.Profile, now time.Time) []Item {
	lessons := Item{
		Word:        Learn,
		Label:       "Learn",
		Detail:      "start here",
		About:       "Short lessons that you play, from your first win to beating Sage.",
		Game:        learn.PuzzleGame,
		StartsGroup: true,
		To:          route.Lessons,
	}
	if len(profile.Learning.Lessons) > 0 {
		lessons.Detail = LessonCount(profile.Learning)
	}
	daily := Item{Word: Daily, To: route.Daily, Label: "Daily", Line: "The daily: a puzzle and a game", About: "One puzzle and one game against Sage, the same for everyone today.", Game: learn.DailyGame}
	if streak := profile.Puzzles.Streak(now); streak > 0 {
		daily.Detail = fmt.Sprint(streak, "-day streak")
	}
	daily.Done = profile.Day(model.DateOf(now)).Done()
	return []Item{
		lessons,
		daily,
		{Word: Puzzles, To: route.Puzzles, Label: "Puzzles", Line: "Puzzles of every kind, played to the end", About: "Win from here, pick the best tool, and mend your own mistakes. They get harder as you succeed.", Game: learn.PuzzleGame},
		{Word: Workshop, To: route.Workshop, Label: "Workshop", About: "Design a kit for Sandcastles, see exactly how it plays, and play it.", Game: learn.DailyGame},
	}
}

// PlayKit starts Sandcastles with a kit, against the player's last opponent.
func (m *Menus) PlayKit(ctx context.Context, kit workshop.Kit) (*match.Handle, error) {
	plan := m.visit.UsualPlan(kit.Game())
	plan.Options = &catalog.CastleOptions{Kit: &kit}
	return m.visit.Games.Start(ctx, plan)
}

// SaveKitForm saves a bench's kit as a file, and asks before it replaces one.
func SaveKitForm(bench *workshop.Bench, kit workshop.Kit) *Form {
	const longestPath = 4096
	usual := bench.UsualPath()
	var typed string
	fields := func() []form.Field {
		return []form.Field{{
			Label:       "File",
			About:       "Play it later with: recess castle --kit FILE",
			Text:        typed,
			Placeholder: usual,
			MaxLength:   longestPath,
			Edit:        func(path string) { typed = path },
		}}
	}
	path := func() string { return cmp.Or(strings.TrimSpace(typed), usual) }
	save := func(replace bool) (Outcome, error) {
		if err := workshop.Save(kit, path(), replace); err != nil {
			return Outcome{}, err
		}
		return Outcome{Notice: "Saved as " + text.Clean(path()) + "."}, nil
	}
	submit := func(context.Context) (Outcome, error) {
		outcome, err := save(false)
		if errors.Is(err, fs.ErrExist) {
			replace := func(context.Context) (Outcome, error) { return save(true) }
			return Outcome{Confirm: &Confirmation{Question: text.Clean(path()) + " is there already. Replace it?", Yes: replace}}, nil
		}
		return outcome, err
	}
	question := "Save as? (nothing for " + text.Clean(usual) + ")"
	return &Form{Title: "Save the kit", Game: kit.Game(), Action: "save", Question: question, Fields: fields, Submit: submit}
}
