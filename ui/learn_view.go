package ui

import (
	"fmt"
	"slices"
	"strconv"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/menu"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// learnView is the list of lessons.
type learnView struct {
	*app
	cursor int
}

func (l *learnView) progress(lesson learn.Lesson) model.LessonProgress {
	return l.visit.Account.Profile().Learning.Lessons[lesson.Name]
}

func (l *learnView) update(msg tea.Msg) tea.Cmd {
	lessons := learn.Lessons()
	switch msg := msg.(type) {
	case shown: // the cursor goes on to the next lesson that is still to do
		toDo := func(lesson learn.Lesson) bool { return !l.progress(lesson).Done }
		l.cursor += max(slices.IndexFunc(lessons[l.cursor:], toDo), 0)
	case rowClicked:
		l.cursor = msg.row
	case tea.KeyPressMsg:
		switch {
		case key.Matches(msg, keys.UpDown):
			_, dy := keys.Direction(msg)
			l.cursor = draw.Cycle(l.cursor, dy, len(lessons))
		case key.Matches(msg, keys.Enter):
			return l.push(newLessonView(l.app, lessons[l.cursor]))
		default:
			return l.commonKey(msg)
		}
	}
	return nil
}

func (l *learnView) page() page {
	p := page{
		title:  "Learn",
		status: menu.LessonCount(l.visit.Account.Profile().Learning),
		body:   l.body,
		keys:   []key.Binding{keys.As(keys.UpDown, "lesson"), keys.As(keys.Enter, "begin"), keys.Back},
		about:  []string{menu.AboutLessons},
	}
	// The idea is what the lesson has you find out, so it is shown only afterwards.
	p.message.text = "About three minutes, and your place is kept."
	if lesson := learn.Lessons()[l.cursor]; l.progress(lesson).Done {
		p.message.text = lesson.Idea
	}
	return p
}

func (l *learnView) body(a draw.Area) {
	t := a.Theme
	lessons := learn.Lessons()
	a = l.underPicture(a, len(lessons)+1, previewOf(lessons[l.cursor].Game, 0)).PaddedPanel(len(lessons) + 1)
	columns := []draw.Column{{Width: 2}, {Width: 3}, {Title: "Lesson"}}
	if a.W >= 64 {
		columns = append(columns, draw.Column{Title: "Game", Width: 20 + a.W/8}, draw.Column{Width: 12})
	}
	row := func(i int, _ draw.TableRow) (draw.Cells, draw.Target) {
		lesson := lessons[i]
		mark, state := t.Muted.Of("○"), ""
		progress := l.progress(lesson)
		switch {
		case progress.Done:
			mark = t.Good.Of("✓")
		case progress.Step > 0:
			mark, state = t.Accent.Of("●"), fmt.Sprintf("step %d of %d", min(progress.Step+1, len(lesson.Steps)-1), len(lesson.Steps))
		}
		number := t.Muted.Of(draw.PadLeft(strconv.Itoa(i+1), 2))
		return draw.Cells{mark, number, t.Plain.Of(lesson.Title), t.Muted.Of(catalog.Title(lesson.Game)), t.Muted.Of(state)}, draw.RowTarget(i)
	}
	a.Table(draw.Table{Columns: columns, Rows: len(lessons), Cursor: l.cursor, Row: row})
}
