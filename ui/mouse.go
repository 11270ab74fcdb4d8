package ui

import (
	"image"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/game"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// A view is sent these for a click on something that is not yet chosen. Any other click is a key.
type (
	rowClicked   struct{ row int }
	moveClicked  struct{ move game.Move }
	pointClicked struct{ point image.Point }
	// nothingClicked still skips an animation, as any key does.
	nothingClicked struct{}
)

// mouse handles a click or a turn of the wheel. Unlike a key, neither is held
// while a task is awaited, because the screen that it was aimed at may go.
func (a *app) mouse(msg tea.MouseMsg) tea.Cmd {
	if a.settings().NoMouse || a.typeahead.awaited > 0 {
		return nil
	}
	mouse := msg.Mouse()
	switch mouse.Button {
	case tea.MouseWheelUp:
		return a.input(keys.Press(tea.KeyUp))
	case tea.MouseWheelDown:
		return a.input(keys.Press(tea.KeyDown))
	case tea.MouseLeft:
		return a.click(draw.TargetAt(a.theme, a.window, image.Pt(mouse.X, mouse.Y), a.drawWindow))
	}
	return nil
}

func (a *app) click(target draw.Target) tea.Cmd {
	switch target.Kind {
	case draw.OnKey:
		return a.input(keys.Press(target.Key))
	case draw.OnRow:
		return a.input(rowClicked{target.Row})
	case draw.OnMove:
		return a.input(moveClicked{game.Move(target.Move)})
	case draw.OnPoint:
		return a.input(pointClicked{target.Point})
	case draw.NoTarget:
	}
	return a.input(nothingClicked{})
}
