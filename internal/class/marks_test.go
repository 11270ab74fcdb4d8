package class_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/recess/recess/game"
	"github.com/recess/recess/game/beach"
	"github.com/recess/recess/internal/route"
	"github.com/recess/recess/internal/testkit/must"
	"github.com/recess/recess/internal/testkit/rig"
)

// BenchmarkMarks reads the marks of 30 pupils who have each played 40 tasks of Beach, and compares that with grading their games again.
func BenchmarkMarks(b *testing.B) {
	var names []string
	for i := range 30 {
		names = append(names, fmt.Sprint("Pupil ", i))
	}
	c := rig.Start(b).NewClass("9B", names...)
	var grading time.Duration
	for range 40 {
		task := route.Task.With(fmt.Sprint(c.Set(rig.Seeded(beach.Name), "").Number))
		for _, pupil := range c.Visits {
			handle := must.Get(pupil.Open(b.Context(), task)).Game
			rig.Finish(handle, game.MinLevel)
			start := time.Now()
			must.Get(pupil.Games.Grade(b.Context(), must.Get(handle.Review(b.Context()))))
			grading += time.Since(start)
			handle.Close()
		}
	}
	for b.Loop() {
		must.Get(c.Desk.Marks(b.Context()))
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(grading), "marks/grading")
}
