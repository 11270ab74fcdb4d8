package board

import (
	"github.com/recess/recess/game"
	"github.com/recess/recess/ui/internal/art"
	"github.com/recess/recess/ui/internal/board/scene"
	"github.com/recess/recess/ui/internal/draw"
)

// PreviewOf is the picture for a game at one of the career's beaches, or for no game.
func PreviewOf(name game.Name, stage int) draw.Picture {
	if name == "" {
		return Seaside
	}
	return func(a draw.Area) { New(name).Preview(a, art.PlaceOf(stage)) }
}

// Seaside is the picture for a screen that is about no game.
func Seaside(a draw.Area) { scene.Seaside(a, art.Home) }

// FaceOf is a level's portrait, away from any game.
func FaceOf(t *draw.Theme, level game.Level) art.Face {
	return art.Face{Level: int(level), Expression: art.Glad, Shirt: t.Hue(int(level) % 5).Paint}
}

// Trophy is the picture for a table of the best players.
func Trophy(a draw.Area) {
	c := a.Canvas()
	art.Seaside{Place: art.Sunset, LandmarkAt: 20}.Paint(c)
	scale := draw.Clamp(c.H/16, 1, 4)
	side := scale * art.FaceSize.W
	art.PaintTrophy(c, (c.W-side)/2, art.Ground(c.H)-side, scale)
}
