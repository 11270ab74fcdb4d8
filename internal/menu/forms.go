package menu

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/recess/recess/game"
	"github.com/recess/recess/internal/catalog/form"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/text"
)

// Form is a list of fields, and what submitting them does.
type Form struct {
	Title string
	// Game is the game that the form is about, if any.
	Game game.Name
	// Action is a word or two for submitting, such as "play".
	Action string
	// Question is set for a form that is one line of text, and asks for it in a sentence.
	Question string
	// Fields must be called again after every change, as one choice can bring up others.
	Fields func() []form.Field
	// Submit may wait for the disk.
	Submit func(context.Context) (Outcome, error)
}

// Outcome is what a submitted form leads to. The zero value just closes the form.
type Outcome struct {
	// Opening is the game or the lesson to open, and Form the form, if any.
	session.Opening
	Form *Form
	// Visit is set if the player has become another. It is the one to go on with, and Welcome greets them.
	Visit   *session.Visit
	Welcome string
	// Notice says what has been done.
	Notice string
	// Confirm is set if nothing has been done yet, and must be asked first.
	Confirm *Confirmation
}

// Confirmation is a question, and what a yes does.
type Confirmation struct {
	Question string
	Yes      func(context.Context) (Outcome, error)
}

func opens(handle *match.Handle, err error) (Outcome, error) {
	return opening(session.Opening{Game: handle}, err)
}

// Overrides are settings that the command line has set for this run only.
type Overrides struct {
	Theme       model.Theme
	NoAnimation bool
	ASCII       bool
}

// Apply returns the settings that are in force.
func (o *Overrides) Apply(settings model.Settings) model.Settings {
	settings.Theme = cmp.Or(o.Theme, settings.Theme)
	settings.NoAnimation = o.NoAnimation || settings.NoAnimation
	settings.ASCII = o.ASCII || settings.ASCII
	return settings
}

// SettingsForm applies each change at once. A change takes over from the flag that was overriding it.
func SettingsForm(v *session.Visit, overrides *Overrides) *Form {
	setTheme := func(theme model.Theme) {
		overrides.Theme = ""
		v.Account.Configure(func(s *model.Settings) { s.Theme = theme })
	}
	setNoAnimation := func(off bool) {
		overrides.NoAnimation = false
		v.Account.Configure(func(s *model.Settings) { s.NoAnimation = off })
	}
	setASCII := func(ascii bool) {
		overrides.ASCII = false
		v.Account.Configure(func(s *model.Settings) { s.ASCII = ascii })
	}
	setNoMouse := func(off bool) { v.Account.Configure(func(s *model.Settings) { s.NoMouse = off }) }
	fields := func() []form.Field {
		settings := overrides.Apply(v.Account.Settings())
		themes := []model.Theme{model.Auto, model.Dark, model.Light}
		all := []form.Field{
			NameField(v),
			form.Choice("Theme", "Auto asks your terminal for its background.", themes, form.Word, settings.Theme, setTheme),
			form.Switch("Animation", "Any key skips an animation.", "on", "off", settings.NoAnimation, setNoAnimation),
			form.Switch("Drawing", "Choose ASCII if lines and blocks look wrong.", "Unicode", "ASCII", settings.ASCII, setASCII),
			form.Switch("Mouse", "Turn it off to select text as usual.", "on", "off", settings.NoMouse, setNoMouse),
		}
		if v.Account.Identity().Pupil() {
			return all[1:]
		}
		return all
	}
	done := func(context.Context) (Outcome, error) { return Outcome{}, nil }
	return &Form{Title: "Settings", Action: "done", Fields: fields, Submit: done}
}

// NameField changes the player's name as it is edited.
func NameField(v *session.Visit) form.Field {
	return form.Field{
		Label:       "Name",
		About:       "What other people see, and what your records say.",
		Text:        v.Account.Settings().Name,
		Placeholder: "none",
		MaxLength:   text.MaxName,
		Edit:        func(name string) { v.Account.Configure(func(s *model.Settings) { s.Name = name }) },
	}
}

const returnCodeShape = "XXXX-XXXX-XXXX-XXXX"

// codeForm is a form that asks for one code.
func codeForm(title, question, placeholder, about string, submit func(ctx context.Context, code string) (Outcome, error)) *Form {
	const longestCode = 24
	var typed string
	fields := func() []form.Field {
		return []form.Field{{
			Label:       "Code",
			About:       about,
			Text:        typed,
			Placeholder: placeholder,
			MaxLength:   longestCode,
			Edit:        func(code string) { typed = code },
		}}
	}
	return &Form{
		Title:    title,
		Action:   "go",
		Question: question,
		Fields:   fields,
		Submit:   func(ctx context.Context) (Outcome, error) { return submit(ctx, typed) },
	}
}

// ReturnForm brings a guest's earlier games back.
func ReturnForm(v *session.Visit) *Form {
	const about = "The code that you were shown on an earlier visit."
	return codeForm("Return code", "Your return code?", returnCodeShape, about,
		func(ctx context.Context, code string) (Outcome, error) { return comeBack(ctx, v, code) })
}

func comeBack(ctx context.Context, v *session.Visit, code string) (Outcome, error) {
	next, err := v.Return(ctx, code)
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Visit: next, Welcome: "Welcome back, " + next.Account.Settings().Name + "."}, nil
}

// JoinForm enters a room by its code.
func JoinForm(v *session.Visit) *Form {
	const about = "The code that the host sees. If the room is full you watch."
	return codeForm("Join a room", "The room's code?", "four letters", about,
		func(ctx context.Context, code string) (Outcome, error) { return opens(v.Games.JoinOrWatch(ctx, code)) })
}

// RejoinForm is for a guest who was refused by a full room, and may have a seat there already.
func RejoinForm(v *session.Visit, room model.RoomCode) *Form {
	about := fmt.Sprintf("Room %s has no free seat. If one is yours, enter your return code. To watch, enter nothing.", room)
	return codeForm("Return code", about+"\nYour return code?", returnCodeShape, about,
		func(ctx context.Context, code string) (Outcome, error) {
			if strings.TrimSpace(code) == "" {
				return opens(v.Games.Watch(string(room)))
			}
			outcome, err := comeBack(ctx, v, code)
			if err != nil {
				return Outcome{}, err
			}
			outcome.Game, err = outcome.Visit.Games.Join(outcome.Visit.Context(), string(room))
			if err != nil && outcome.Visit != v { // the front end must still learn of its new visit
				outcome.Welcome += " " + text.Sentence(err.Error())
				return outcome, nil
			}
			return outcome, err
		})
}
