package menu

import (
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/term/frame"
	"github.com/recess/recess/ui/internal/board"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
	"github.com/recess/recess/ui/internal/view"
)

// codeScreen shows a code that can never be shown again. It stays until it is dismissed, whatever else is pressed or tapped.
type codeScreen struct {
	notice, code string
	under        route.Route
}

// NewCode returns the screen for a notice that ends in a code. No route holds a code, so it says the route of the screen under it.
func NewCode(notice, code string, under route.Route) view.Screen {
	return codeScreen{notice: notice, code: code, under: under}
}

func (c codeScreen) Route() route.Route { return c.under }

func (codeScreen) Update(tea.Msg) view.Command { return nil }

func (c codeScreen) Page(draw.Size) view.Page {
	const rows = 5
	notice := draw.Notice{Headline: c.notice, Detail: "Write it down now. It cannot be shown again.", Tone: draw.Cheer}
	return view.Page{
		Title:         "New code",
		Body:          func(a draw.Area) { notice.Draw(a.UnderPicture(rows, board.Seaside)) },
		Actions:       []view.Action{view.Gives(keys.As(keys.Enter, "done"), view.Back{}), view.Names(keys.Back)},
		Copies:        []frame.Copy{{Label: "code", Text: c.code}},
		ReleasesMouse: true,
	}
}
