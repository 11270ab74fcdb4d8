// Package menu describes what both front ends offer: the main menu, the forms
// and the commands of a game. The screen and plain mode only draw these, so
// neither can have something that the other lacks.
package menu

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/session"
)

// Menus makes the menus and forms of one visit.
type Menus struct {
	visit *session.Visit
	// overrides are shared with the menus of whoever signs in next in the window.
	overrides *Overrides
	// ownsFiles means that the player owns this machine's files, and so may name one.
	ownsFiles bool
}

// New returns the menus of a visit.
func New(v *session.Visit, overrides *Overrides, ownsFiles bool) *Menus {
	return &Menus{visit: v, overrides: overrides, ownsFiles: ownsFiles}
}

// Word is what plain mode takes, besides a number, to choose a row. A game's word is its name.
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

	// To is where the row leads.
	To route.Route
}

// Main reads the player afresh and returns the main menu. If the store cannot be
// read the menu still works, and History says what is wrong.
func (m *Menus) Main(ctx context.Context) []Item {
	_ = m.visit.Refresh(ctx)
	return slices.Concat(m.classItems(), m.continueItems(ctx), m.gameItems(), m.serverItems(), studyItems(m.visit.Account.Profile(), time.Now()), m.playerItems())
}

func (m *Menus) continueItems(ctx context.Context) []Item {
	unfinished, _ := m.visit.Games.Unfinished(ctx, 1)
	if len(unfinished) == 0 {
		return nil
	}
	latest := unfinished[0]
	title := catalog.TitleAt(latest.Game, latest.Stage, latest.Tour)
	to := route.Game.With(fmt.Sprint(latest.ID))
	if !latest.ID.Stored() {
		to = route.Resume
	}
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
		To:     to,
	}}
}

func (m *Menus) gameItems() []Item {
	var items []Item
	for i, entry := range catalog.Games {
		items = append(items, Item{
			Word:         Word(entry.Name),
			Label:        entry.Title,
			About:        entry.Pitch,
			Game:         entry.Name,
			Versus:       true,
			StartsGroup:  i == 0,
			Introduction: m.introduction(entry),
			To:           route.Play.With(string(entry.Name)),
		})
	}
	career := m.visit.Account.Profile().Career
	return append(items, Item{
		Word:   Career,
		To:     route.Career,
		Label:  "Beach career",
		Detail: fmt.Sprint("skill ", career.Skill().Level),
		About:  "Six beaches along the coast, each with a new idea or rival. And the tour, which is never the same twice.",
		Game:   catalog.CareerGame,
		Stage:  catalog.FurthestStage(career),
	})
}

// introduction leads into the career's game through its beaches, until the
// player has met all of its rules or has won the whole game anyway.
func (m *Menus) introduction(entry catalog.Entry) *Item {
	profile := m.visit.Account.Profile()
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
		To:     route.Stage.With(strconv.Itoa(number)),
	}
}

func (m *Menus) serverItems() []Item {
	if !m.visit.Online {
		return nil
	}
	return []Item{
		{
			Word:        Rooms,
			To:          route.Rooms,
			Label:       "Rooms",
			Detail:      "play people",
			About:       "Host a game for other people, join one by its code, or watch.",
			StartsGroup: true,
		},
		{Word: Leaderboard, To: route.Leaderboard, Label: "Leaderboard", About: "The best players on this server."},
	}
}

func (m *Menus) playerItems() []Item {
	profile := m.visit.Account.Profile()
	items := []Item{
		{
			Word:   Ladder,
			To:     route.Ladder,
			Label:  "Ladder",
			Detail: StarCount(profile.Ladder),
			About:  "Five opponents in each game, and three stars to win from each.",
		},
		{Word: History, To: route.History, Label: "History", About: "Your games to resume, replay or review, and your wins and streaks."},
		{
			Word:  Settings,
			Label: "Settings",
			About: "Your name, the theme, animation, ASCII and the mouse.",
			To:    route.Settings,
		},
	}
	if m.visit.MaySignIn() {
		items = append(items, signInItem)
	}
	if m.visit.MayTeach() {
		items = append(items, teachItem)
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
		To:     route.ReturnCode,
	})
}

// GuestNotice tells a guest their return code. It is empty for anybody who has none.
func (m *Menus) GuestNotice() string {
	code := m.visit.Account.ReturnCode()
	if code == "" {
		return ""
	}
	return "You are a guest. Keep this return code: " + code
}

// UnsavedNotice says that play goes on although it cannot be saved.
func UnsavedNotice(reason error) error { return fmt.Errorf("playing unsaved: %w", reason) }

// NotSavedYet says that a change holds although it is not on the disk. It returns nil if there is no reason to say so.
func NotSavedYet(reason error) error {
	if reason == nil {
		return nil
	}
	return fmt.Errorf("not saved yet: %w", reason)
}

// Unsaved returns the notice that something of the player's is not on the disk, or nil.
func (m *Menus) Unsaved() error {
	if reason := m.visit.Unsaved(); reason != nil {
		return UnsavedNotice(reason)
	}
	return nil
}
