package menu

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/term/frame"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
	"github.com/recess/recess/ui/internal/view"
)

// linkScreen shows the link that opens the desk on another device, and its QR code.
type linkScreen struct {
	link  string
	under route.Route
}

// NewLink returns the screen for such a link. No route holds one, so it says the route of the screen under it.
func NewLink(link string, under route.Route) view.Screen { return linkScreen{link: link, under: under} }

func (l linkScreen) Route() route.Route { return l.under }

func (linkScreen) Update(tea.Msg) view.Command { return nil }

func (l linkScreen) Page(draw.Size) view.Page {
	return view.Page{
		Title:         "Your desk on a tablet",
		Body:          l.body,
		Message:       view.Message{Text: "Keep this from pupils. It works once, until the lesson ends."},
		Actions:       []view.Action{view.Gives(keys.As(keys.Enter, "done"), view.Back{}), view.Names(keys.Back)},
		Copies:        []frame.Copy{{Label: "link", Text: l.link}},
		ReleasesMouse: true,
	}
}

// body also gives the link in two parts, because a page's address and a code are easier to type than the whole of it.
func (l linkScreen) body(a draw.Area) {
	t := a.Theme
	page, code, _ := strings.Cut(l.link, route.PassMark)
	a = a.Inset(1, 0)
	if draw.Width(l.link) <= a.W {
		a.TakeBottom(1).Write(0, 0, t.Plain.Of(l.link))
	}
	a.TakeQRCode(l.link, draw.Size{W: 30, H: 5})
	a.CentredGroups([][]draw.Span{{t.Muted.Of("On the tablet, open"), t.Title.Of(page), t.Muted.Of("and sign in with"), t.Title.Of(code)}})
}
