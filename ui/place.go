package ui

import (
	"slices"

	"github.com/recess/recess/internal/session"
)

// place is that of the topmost view that has one, so that a review or the help leads back to its game.
func (a *app) place() session.Place {
	for _, v := range slices.Backward(a.views) {
		switch v := v.(type) {
		case *playView:
			return session.PlaceOf(v.snap)
		case *lessonView:
			return session.PlaceOfLesson(v.run.Lesson.Name)
		case *learnView:
			return session.PagePlaces[session.LearnPage]
		case *dailyView:
			return session.PagePlaces[session.DailyPage]
		case *puzzleView:
			return session.PagePlaces[session.PuzzlesPage]
		case *kitsView:
			return session.PagePlaces[session.WorkshopPage]
		}
	}
	return ""
}

// typing reports whether a text field has the keys, for a client that must raise a keyboard.
func (a *app) typing() bool {
	switch v := a.top().(type) {
	case *formView:
		return a.question == nil && v.fields[v.cursor].IsText()
	case *workshopView:
		return v.editing
	}
	return false
}
