package ui

import (
	"slices"

	"github.com/recess/recess/internal/visit"
)

// place is that of the topmost view that has one, so that a review or the help leads back to its game.
func (a *app) place() visit.Place {
	for _, v := range slices.Backward(a.views) {
		switch v := v.(type) {
		case *playView:
			return visit.PlaceOf(v.snap)
		case *lessonView:
			return visit.PlaceOfLesson(v.run.Lesson.Name)
		case *learnView:
			return visit.PagePlaces[visit.LearnPage]
		case *dailyView:
			return visit.PagePlaces[visit.DailyPage]
		case *puzzleView:
			return visit.PagePlaces[visit.PuzzlesPage]
		case *kitsView:
			return visit.PagePlaces[visit.WorkshopPage]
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
