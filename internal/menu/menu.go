// Package menu describes what both front ends offer: the main menu, the forms
// and the commands of a game. The screen and plain mode only draw these, so
// neither can have something that the other lacks.
package menu

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/session"
)

// Word names an item. In plain mode it can be typed. A game's is its name.
type Word string

// The items of the main menu, besides the games.
const (
	Continue    Word = "continue"
	Career      Word = "career"
	Rooms       Word = "rooms"
	Leaderboard Word = "leaderboard"
	Learn       Word = "learn"
	Daily       Word = "daily"
	Puzzles     Word = "puzzles"
	Workshop    Word = "workshop"
	Ladder      Word = "ladder"
	History     Word = "history"
	Settings    Word = "settings"
	ReturnCode  Word = "return"
)

// Item is one row of the main menu.
type Item struct {
	Word Word
	// Label is short, and Detail stands beside it. Line is the two as one phrase, if that differs from the label.
	Label, Detail, Line string
	About               string
	// Game is the game that the row is about, if any.
	Game game.Name
	// Stage is the career's beach that the row is about, or 0.
	Stage int
	// Versus means that the row starts that game against the chosen opponent, and so has options.
	Versus bool
	// Done ticks the row.
	Done bool
	// StartsGroup sets the row apart from the one before.
	StartsGroup bool

	// Introduction, if set, is the row as the screen offers it to somebody new to its
	// game. Plain mode's scripts rely on the row itself, so there it is only a suggestion.
	Introduction *Item

	// At most one of these is set. An item with none opens the view that its word names.
	Play func(context.Context) (*match.Handle, error)
	Open func(context.Context) (Outcome, error)
	Page session.Page
	Form func(*Overrides) *Form
}

// Main reads the player afresh and returns the main menu. If the store cannot be
// read the menu still works, and History says what is wrong.
func Main(ctx context.Context, v *session.Visit) []Item {
	_ = v.Refresh(ctx)
	return slices.Concat(classItems(v), continueItems(ctx, v), gameItems(v), serverItems(v), studyItems(v.Account.Profile(), time.Now()), playerItems(v))
}

func continueItems(ctx context.Context, v *session.Visit) []Item {
	unfinished, _ := v.Games.Unfinished(ctx, 1)
	if len(unfinished) == 0 {
		return nil
	}
	latest := unfinished[0]
	title := catalog.TitleAt(latest.Game, latest.Stage, latest.Tour)
	if latest.Daily != "" {
		title = "the daily"
	}
	return []Item{{
		Word:   Continue,
		Label:  "Continue",
		Detail: title,
		Line:   fmt.Sprintf("Continue %s, %s", title, latest.Describe()),
		About:  "Go on where you left off: " + latest.Describe() + ".",
		Game:   latest.Game,
		Stage:  latest.Stage,
		Play:   func(ctx context.Context) (*match.Handle, error) { return v.Games.Open(ctx, latest.ID) },
	}}
}

// usualPlan is a game's default plan, against the player's last opponent.
func usualPlan(v *session.Visit, name game.Name) catalog.Plan {
	plan := catalog.Usual(name)
	plan.Level = v.Account.Settings().Level
	return plan
}

func gameItems(v *session.Visit) []Item {
	var items []Item
	for i, entry := range catalog.Games {
		items = append(items, Item{
			Word:         Word(entry.Name),
			Label:        entry.Title,
			About:        entry.Pitch,
			Game:         entry.Name,
			Versus:       true,
			StartsGroup:  i == 0,
			Introduction: introduction(v, entry),
			Play:         func(ctx context.Context) (*match.Handle, error) { return v.Games.Start(ctx, usualPlan(v, entry.Name)) },
		})
	}
	career := v.Account.Profile().Career
	return append(items, Item{
		Word:   Career,
		Label:  "Beach career",
		Detail: fmt.Sprint("skill ", career.Skill().Level),
		About:  "Six beaches along the coast, each with a new idea or rival. And the tour, which is never the same twice.",
		Game:   catalog.CareerGame,
		Stage:  catalog.FurthestStage(career),
	})
}

// introduction leads into the career's game through its beaches, until the
// player has met all of its rules or has won the whole game anyway.
func introduction(v *session.Visit, entry catalog.Entry) *Item {
	profile := v.Account.Profile()
	if entry.Name != catalog.CareerGame || profile.Career.Beaten >= catalog.TeachingStages || profile.Ladder.In(entry.Name) > 0 {
		return nil
	}
	number := catalog.FurthestStage(profile.Career)
	stage := catalog.Stages[number-1]
	return &Item{
		Word:   Word(entry.Name),
		Label:  entry.Title,
		Detail: stage.Title,
		About:  fmt.Sprintf("%s Learn it one idea at a time: %s is about %s.", entry.Pitch, stage.Title, stage.Idea),
		Game:   entry.Name,
		Stage:  number,
		Play:   func(ctx context.Context) (*match.Handle, error) { return v.Games.StartStage(ctx, number) },
	}
}

func serverItems(v *session.Visit) []Item {
	if !v.Online {
		return nil
	}
	return []Item{
		{
			Word:        Rooms,
			Label:       "Rooms",
			Detail:      "play people",
			About:       "Host a game for other people, join one by its code, or watch.",
			StartsGroup: true,
		},
		{Word: Leaderboard, Label: "Leaderboard", About: "The best players on this server."},
	}
}

func playerItems(v *session.Visit) []Item {
	profile := v.Account.Profile()
	items := []Item{
		{
			Word:   Ladder,
			Label:  "Ladder",
			Detail: StarCount(profile.Ladder),
			About:  "Five opponents in each game, and three stars to win from each.",
		},
		{Word: History, Label: "History", About: "Your games to resume, replay or review, and your wins and streaks."},
		{
			Word:  Settings,
			Label: "Settings",
			About: "Your name, the theme, animation, ASCII and the mouse.",
			Form:  func(overrides *Overrides) *Form { return SettingsForm(v, overrides) },
		},
	}
	if v.MaySignIn() {
		items = append(items, signInItem(v))
	}
	if !profile.Identity.Guest() {
		return items
	}
	return append(items, Item{
		Word:   ReturnCode,
		Label:  "Return code",
		Detail: "been here?",
		Line:   "Enter a return code",
		About:  "Played here as a guest before? Enter your code to get your games back.",
		Form:   func(*Overrides) *Form { return ReturnForm(v) },
	})
}

// GuestNotice tells a guest their return code. It is empty for anybody who has none.
func GuestNotice(v *session.Visit) string {
	code := v.Account.ReturnCode()
	if code == "" {
		return ""
	}
	return "You are a guest. Keep this return code: " + code
}

// UnsavedNotice says that play goes on although it cannot be saved.
func UnsavedNotice(reason error) error { return fmt.Errorf("playing unsaved: %w", reason) }
