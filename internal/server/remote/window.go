package remote

import (
	"image/color"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
)

// Size is the size of a window, in cells.
type Size struct{ Width, Height int }

// Window is the size of a client's window, and the limit on that size.
type Window struct {
	// Size is what the client has said, and Largest the most that is drawn.
	Size, Largest Size
	Profile       colorprofile.Profile
	// Light is set for a client that has said beforehand that its background is.
	Light bool
}

// fitted keeps a size within the limits. A width or height of 0 means no change (RFC 4254, section 6.2).
func (w Window) fitted(size, was Size) Size {
	if size.Width <= 0 {
		size.Width = was.Width
	}
	if size.Height <= 0 {
		size.Height = was.Height
	}
	return Size{min(size.Width, w.Largest.Width), min(size.Height, w.Largest.Height)}
}

// Background is the message that tells a model whether its client's is light.
func Background(light bool) tea.BackgroundColorMsg {
	if light {
		return tea.BackgroundColorMsg{Color: color.White}
	}
	return tea.BackgroundColorMsg{Color: color.Black}
}
