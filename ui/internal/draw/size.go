// Package draw is what the views and boards draw with: themes, lines of text,
// panels, tables and a canvas. It knows no game.
package draw

// Size is a width and a height in terminal cells.
type Size struct{ W, H int }

// Picture draws at most that many lines of at most that width.
type Picture func(Size) []string

// Tiny reports whether a window is too small to play in.
func (s Size) Tiny() bool { return s.W < 40 || s.H < 12 }

// Compact reports whether a window has room only for numbers and bars.
func (s Size) Compact() bool { return s.W < 60 || s.H < 18 }

// Wide reports whether a window has room for a side panel.
func (s Size) Wide() bool { return s.W >= 80 && s.H >= 20 }

// WithWidth returns a size of the same height and another width.
func (s Size) WithWidth(w int) Size { return Size{w, s.H} }

// WithHeight returns a size of the same width and another height.
func (s Size) WithHeight(h int) Size { return Size{s.W, h} }

// Shorter returns the size that is left once some rows are used.
func (s Size) Shorter(rows int) Size { return Size{s.W, s.H - rows} }

// Clamp keeps a number from low to high. If high is below low, low wins.
func Clamp(n, low, high int) int { return max(min(n, high), low) }

// Cycle moves an index through count choices, wrapping round at both ends.
func Cycle(index, step, count int) int { return ((index+step)%count + count) % count }
