package ui

import (
	"fmt"
	"slices"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/class"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

const aboutStandings = "A game won is 1 point, a draw a half, and a bye 2. Ties go to whoever's rivals have more points."

// standingsView is the class's tournament, for a pupil.
type standingsView struct {
	*app
	standings *class.Standings
	cursor    int
}

func (s *standingsView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown:
		s.standings = s.visit.Class.Standings()
		if s.standings != nil {
			isOwn := func(place class.Place) bool { return place.Player == s.visit.Account.Profile().ID }
			s.cursor = max(slices.IndexFunc(s.standings.Places, isOwn), 0)
		}
	case rowClicked:
		s.cursor = msg.row
	case tea.KeyPressMsg:
		if !key.Matches(msg, keys.UpDown) || s.standings == nil {
			return s.commonKey(msg)
		}
		_, dy := keys.Direction(msg)
		s.cursor = draw.Clamp(s.cursor+dy, 0, len(s.standings.Places)-1)
	}
	return nil
}

func (s *standingsView) page() page {
	p := page{title: "Tournament", keys: []key.Binding{keys.As(keys.UpDown, "scroll"), keys.Back}, about: []string{aboutStandings}}
	if s.standings == nil {
		p.message.text = "Your teacher has taken the tournament back."
		return p
	}
	p.message.text = s.standings.Line()
	p.body = func(a draw.Area) {
		drawStandings(s.underPicture(a, len(s.standings.Places)+1, trophyPicture), s.standings, s.cursor)
	}
	return p
}

func drawStandings(a draw.Area, standings *class.Standings, cursor int) {
	t := a.Theme
	a = a.PaddedPanel(len(standings.Places) + 1)
	a = a.Centred(draw.Size{W: widestTable, H: a.H})
	columns := []draw.Column{{Title: "#", Width: 6}, {Title: "Pupil"}, {Title: " Points", Width: 7}}
	if a.W >= 60 {
		columns = []draw.Column{columns[0], {Title: "Pupil", Width: min(26, a.W/3)}, columns[2], {Title: " Rivals", Width: 7}, {Title: "  This round"}}
	}
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		p := standings.Places[i]
		place := t.Muted.Of(fmt.Sprint(p.Place))
		if p.Place <= 3 && p.Points > 0 {
			place = t.Title.Of(fmt.Sprint(p.Place, " ★"))
		}
		return draw.Cells{
			place,
			t.Plain.Of(p.Name),
			t.Bold.Of(fmt.Sprintf("%7.1f", p.Points)),
			t.Muted.Of(fmt.Sprintf("%7.1f", p.Rivals)),
			t.Muted.Of("  " + standings.RoundOf(p.Player)),
		}, draw.RowTarget(i)
	}
	a.Table(draw.Table{Columns: columns, Rows: len(standings.Places), Cursor: cursor, Row: row})
}
