package ui

import (
	"time"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/session"
	"github.com/recess/recess/internal/term/frame"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// app is the root model. It keeps a stack of views and shows the top one.
type app struct {
	visit *session.Visit
	// ownsProcess means that the player ran Recess themselves, so its process and files are theirs.
	ownsProcess bool
	embedded    bool
	overrides   menu.Overrides

	views []view
	// flash is shown in place of the top view's message until the next key.
	flash    message
	question *question
	// leftUnfinished means that a game has just been left that can go on, so the menu offers that first.
	leftUnfinished bool
	keyboard       keys.Reader
	typeahead      typeahead
	pupil          pupil

	// The last of the frames is shown again while awaitsDisk, as a move has nothing to show until it is saved.
	frames     draw.Frames
	awaitsDisk bool

	window draw.Size
	// display is what the terminal has said of itself, and theme what that comes to with the player's settings.
	display draw.Display
	theme   *draw.Theme
	// countsByRune means that Bubble Tea's renderer measures text rune by rune, as it does
	// until a terminal says that it knows graphemes.
	countsByRune bool
}

// Init opens the visit's first view, and asks for the background without waiting for it.
func (a *app) Init() tea.Cmd {
	var first tea.Cmd
	if a.visit.Opening != (session.Opening{}) {
		first = a.push(a.viewFor(a.visit.Opening))
	}
	return tea.Batch(first, a.watchClass(), a.obeyTeacher(), tea.RequestBackgroundColor)
}

// Update handles what is the terminal's, and passes the rest to a view. It never
// waits for the disk or for a search: those are commands, in tasks.go.
func (a *app) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := a.handle(msg)
	cmd = tea.Batch(cmd, a.obeyTeacher())
	a.visit.SetPlace(a.place())
	return a, cmd
}

func (a *app) handle(msg tea.Msg) tea.Cmd {
	a.awaitsDisk = false
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.window = draw.Size{W: msg.Width, H: msg.Height}
	case tea.BackgroundColorMsg:
		a.display.Dark = msg.IsDark()
		a.restyle()
	case tea.ColorProfileMsg:
		a.display.Profile = msg.Profile
		a.restyle()
	case tea.ModeReportMsg:
		if msg.Mode == ansi.ModeUnicodeCore && !msg.Value.IsNotRecognized() && !msg.Value.IsPermanentlyReset() {
			a.countsByRune = false
		}
	case reply:
		return a.receive(msg)
	case ErrorMsg:
		a.flash = errorMessage(msg.Err)
	case tea.KeyPressMsg:
		press, isKey := a.keyboard.Read(msg, time.Now())
		if isKey && !a.typeahead.hold(press) {
			cmd := a.input(press)
			a.awaitsDisk = press.Code == tea.KeyEnter && a.typeahead.saving()
			return cmd
		}
	case tea.MouseClickMsg:
		return a.mouse(msg)
	case tea.MouseWheelMsg:
		return a.mouse(msg)
	case tea.PasteMsg:
		if !a.typeahead.hold(msg) {
			return a.input(msg)
		}
	}
	return nil
}

// input handles a key, a paste or a click.
func (a *app) input(msg tea.Msg) tea.Cmd {
	a.flash = message{}
	press, _ := msg.(tea.KeyPressMsg)
	switch {
	case key.Matches(press, keys.Interrupt), key.Matches(press, keys.Quit) && a.hidesView():
		return a.quit()
	case key.Matches(press, keys.Redraw):
		return tea.ClearScreen
	case key.Matches(press, keys.Suspend) && a.ownsProcess:
		return tea.Suspend
	case a.hidesView(): // no move is made in a game that cannot be seen
		return nil
	case a.question != nil:
		return a.answer(press)
	}
	return a.top().update(msg)
}

// hidesView reports whether a notice stands in place of the top view.
func (a *app) hidesView() bool { return a.window.Tiny() || a.visit.Class.Rules().Paused }

func (a *app) quit() tea.Cmd {
	if a.embedded {
		return func() tea.Msg { return QuitMsg{} }
	}
	return tea.Quit
}

// Frame draws the top view's page as cells, which is how a server takes it.
func (a *app) Frame() *frame.Frame {
	if a.awaitsDisk && a.frames.Last() != nil {
		return a.frames.Last()
	}
	_, selecting := a.top().(*copyView)
	wants := frame.Wants{Mouse: !a.settings().NoMouse && !selecting, Typing: a.typing()}
	return a.frames.Draw(a.theme, a.window, wants, a.drawWindow)
}

// View is the frame as text.
func (a *app) View() tea.View {
	f := a.Frame()
	view := tea.View{Content: draw.Text(f, a.countsByRune), AltScreen: true}
	if f.Mouse {
		view.MouseMode = tea.MouseModeCellMotion
	}
	return view
}

func (a *app) settings() model.Settings { return a.overrides.Apply(a.visit.Account.Settings()) }

// restyle picks the theme again, after the terminal or the settings have changed.
func (a *app) restyle() {
	display := a.display
	display.ASCII = a.settings().ASCII
	switch a.settings().Theme {
	case model.Dark:
		display.Dark = true
	case model.Light:
		display.Dark = false
	case model.Auto:
	}
	a.theme = draw.ThemeFor(display)
}
