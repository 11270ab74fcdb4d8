// Package ui is Recess on a full screen: one Bubble Tea model that switches
// between views. To mount it in a program of your own:
//
//	tea.NewProgram(ui.New(ui.Options{})).Run()
package ui

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/store"
)

// Theme is the background that the colours are chosen for.
type Theme string

// The themes. Auto asks the terminal.
const (
	Auto  Theme = "auto"
	Dark  Theme = "dark"
	Light Theme = "light"
)

// Options adjust the model. The zero value opens the menu and saves nothing.
type Options struct {
	// Theme and NoAnimation, if set, override the player's settings.
	Theme       Theme
	NoAnimation bool
	// ASCII draws with no other characters.
	ASCII bool
	// Visit is how the recess command passes its storage. Leave it nil.
	Visit *match.Visit
}

// app is the root model. It keeps a stack of views and shows the top one.
type app struct {
	options Options
	session *match.Session
	views   []view
	flash   message // shown in place of the view's until the next key
	window  size
	theme   *theme
	dark    bool // what the terminal says, or a guess
	profile colorprofile.Profile
}

// New returns the root model.
func New(options Options) tea.Model {
	// Keys can arrive before the terminal's size and colours do, so start with a guess.
	a := &app{options: options, window: size{80, 24}, dark: true, profile: colorprofile.TrueColor}
	if options.Visit != nil {
		a.session = options.Visit.Session
	} else {
		a.session = match.Unsaved(nil)
	}
	a.restyle()
	a.views = []view{newMenu(a)}
	return a
}

// Init opens the first view, and asks for the background without waiting for it.
func (a *app) Init() tea.Cmd {
	var first tea.Cmd
	switch visit := cmp.Or(a.options.Visit, &match.Visit{}); {
	case visit.Game != nil:
		first = a.open(newPlay(a, visit.Game))
	case visit.Puzzle != nil:
		first = a.open(newPuzzle(a, *visit.Puzzle))
	case visit.Look != nil:
		first = a.open(newReplay(a, *visit.Look, visit.Graded))
	default:
		first = a.top().update(shown{})
	}
	return tea.Batch(first, tea.RequestBackgroundColor)
}

// Update handles what is the terminal's, and passes the rest to a view.
func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.window = size{msg.Width, msg.Height}
	case tea.BackgroundColorMsg:
		a.dark = msg.IsDark()
		a.restyle()
	case tea.ColorProfileMsg:
		a.profile = msg.Profile
		a.restyle()
	case reply:
		if slices.Contains(a.views, msg.to) {
			return a, msg.to.update(msg.body)
		}
	case error: // from the program around the model, such as a paste that it refused
		a.flash = complaint(msg)
	case tea.KeyPressMsg:
		a.flash = message{}
		return a, a.press(msg)
	case tea.PasteMsg:
		return a, a.top().update(msg)
	}
	return a, nil
}

func (a *app) press(key tea.KeyPressMsg) tea.Cmd {
	switch pressed := key.String(); {
	case pressed == "ctrl+c", pressed == "q" && a.window.tiny():
		return tea.Quit
	case pressed == "ctrl+z" && a.local():
		return tea.Suspend
	case a.window.tiny(): // no moves in a game that cannot be seen
		return nil
	}
	return a.top().update(key)
}

// View draws the top view's page.
func (a *app) View() tea.View {
	content := a.frame()
	if a.options.ASCII {
		content = toASCII(content)
	}
	return tea.View{Content: content, AltScreen: true}
}

// local reports whether the player owns the process and its files.
func (a *app) local() bool { return a.options.Visit != nil && !a.session.Online() }

func (a *app) restyle() {
	chosen := cmp.Or(store.Theme(a.options.Theme), a.session.Settings().Theme)
	a.theme = themeFor(look{
		dark:    chosen == store.Dark || (chosen != store.Light && a.dark),
		profile: a.profile,
		ascii:   a.options.ASCII,
	})
}

func (a *app) mayAnimate() bool {
	return !a.options.NoAnimation && !a.session.Settings().NoAnimation && a.session.MayAnimate()
}
