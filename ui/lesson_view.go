package ui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog"
	"github.com/recess/recess/internal/learn"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

// lessonView is one lesson: a few lines, and under them something to do.
type lessonView struct {
	*app
	run   *learn.Run
	board taskBoard
	// read means that the step's lines have been put away, as a small window has room only for them or the task.
	read bool
}

func newLessonView(a *app, lesson learn.Lesson) *lessonView {
	run := learn.Start(lesson, a.visit.Learner, model.NewSeed())
	return &lessonView{app: a, run: run, board: newTaskBoard(run.View())}
}

func (l *lessonView) reading() bool { return !l.read && !l.window.HasPictures() }

func (l *lessonView) update(msg tea.Msg) tea.Cmd {
	task := l.run.View()
	if !l.reading() && l.board.handle(task, l.window, msg) {
		return nil
	}
	press, ok := msg.(tea.KeyPressMsg)
	isEnter := key.Matches(press, keys.Enter)
	switch {
	case !ok:
	case l.run.Passed && key.Matches(press, keys.Next, keys.Enter):
		return l.nextLesson()
	case isEnter && l.reading():
		l.read = true
	case isEnter && !task.Outcome.Settled():
		return l.answer(task)
	case isEnter, key.Matches(press, keys.Resign) && task.Outcome == learn.Doomed:
		return l.goOn()
	default:
		return l.commonKey(press)
	}
	return nil
}

func (l *lessonView) answer(task learn.View) tea.Cmd {
	l.read = true
	answer, err := l.board.answer(task, l.window)
	if err == nil {
		err = l.run.Answer(answer)
	}
	l.flash = errorMessage(err)
	if l.run.Passed {
		return l.reportIfUnsaved()
	}
	return nil
}

func (l *lessonView) goOn() tea.Cmd {
	step := l.run.Step()
	l.run.GoOn()
	l.board = newTaskBoard(l.run.View())
	if l.run.Step() == step {
		return nil
	}
	l.read = false
	return l.reportIfUnsaved()
}

func (l *lessonView) nextLesson() tea.Cmd {
	next, ok := l.run.Lesson.Following()
	if !ok {
		return l.back()
	}
	*l = *newLessonView(l.app, next)
	return nil
}

func (l *lessonView) page() page {
	task := l.run.View()
	p := page{
		title:   l.run.Lesson.Title,
		status:  strings.Join(l.run.Progress(), " · "),
		body:    func(a draw.Area) { l.body(a, task) },
		message: l.board.message(task, l.window),
		keys:    l.board.keys(task, l.window),
		about:   []string{strings.Join(l.run.Say(), " ")},
	}
	if chart := task.Chart.Words(); chart != "" {
		p.about = append(p.about, chart)
	}
	p.about = slices.Concat(p.about, catalog.Find(l.run.Lesson.Game).Rules)
	switch {
	case l.run.Passed:
		p.status = "passed"
		p.body = l.passed
		p.keys = []key.Binding{keys.As(keys.Enter, l.wayOn())}
		if l.window.Compact() {
			p.message = message{}
		}
	case l.reading():
		p.body = func(a draw.Area) { a.Panel().Paragraph(0, a.Theme.Plain.Of(strings.Join(l.run.Say(), " "))) }
		p.message = message{}
		p.keys = []key.Binding{keys.As(keys.Enter, "try it")}
	case task.Outcome == learn.Doomed:
		p.keys = append([]key.Binding{keys.As(keys.Resign, "give up")}, p.keys...)
	case task.Outcome.Settled():
		p.keys = []key.Binding{keys.As(keys.Enter, "go on")}
	}
	p.keys = append(p.keys, keys.Back)
	return p
}

func (l *lessonView) wayOn() string {
	if _, ok := l.run.Lesson.Following(); ok {
		return "next lesson"
	}
	return "done"
}

func (l *lessonView) body(a draw.Area, task learn.View) {
	if l.window.HasPictures() {
		l.drawLines(&a)
	}
	words := "A wrong answer is played out, so that you can see why."
	if l.run.IsVote() {
		words = "The whole class is voting. The answers come afterwards."
	}
	if l.run.InCheck() {
		words = "This is the check. You may miss one."
	}
	l.board.draw(a, task, l.window, teacherPanel(words, task))
}

// drawLines takes the rows for the step's lines from the top of an area.
func (l *lessonView) drawLines(from *draw.Area) {
	const usualLines = 3
	t := from.Theme
	lines := l.run.Say()
	if slices.ContainsFunc(lines, func(line string) bool { return draw.Width(line) > from.W-5 }) {
		lines = draw.Wrap(strings.Join(lines, " "), from.W-5)
	}
	gap := l.window.Gap()
	from.TakeTop(gap)
	rows := max(len(lines), usualLines)
	a := from.TakeTop(rows+2*gap).Inset(1, 0).Card(t.Panel, t.Title.Color).Inset(0, gap)
	for y, line := range lines {
		a.Write(0, y, t.Bold.Of(line))
	}
	if l.window.H >= 24 {
		from.TakeTop(1)
	}
}

func (l *lessonView) passed(a draw.Area) {
	const rows = 6
	t := a.Theme
	picture := func(a draw.Area) {
		scene.Seaside(a, art.Home)
		art.Party{Size: 3, Percent: 100}.PaintSky(a.Canvas())
	}
	a = l.underPicture(a, rows+2, picture).PaddedPanel(rows)
	a.TakeBottom(1).Button(0, 0, "enter "+l.wayOn(), true, draw.KeyTarget(tea.KeyEnter))
	a.Write(0, 0, t.Title.Of("Lesson passed! "), t.Good.Of("✓"))
	a.Paragraph(2, t.Plain.Of(l.run.Lesson.Idea))
}
