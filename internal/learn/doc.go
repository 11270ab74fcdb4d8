// Package learn is the lessons, the puzzles and the daily. All three are made of
// tasks, each of which is described once, as a [View], for both front ends to draw.
// The solvers supply every answer.
//
// # Adding a lesson
//
// A lesson is a TOML file in the lessons folder, with the keys of [Lesson] and [Step]. Lessons are listed in the order of their files' names.
// This package's tests say what is wrong with one, play it with right and wrong answers, and check its minutes.
// A step teaches a word by writing it in capitals, and a test refuses an earlier use.
//
//	name = "small-heaps"
//	game = "marbles"
//	title = "Small heaps"
//	minutes = 3
//	idea = "Shown once the lesson is passed."
//
//	[[step]]
//	say = ["One to three lines,", "of up to 72 characters."]
//	do = ["play"]
//	positions = [[5], [10]]
//
//	[[step]]
//	say = ["The last step is the check."]
//	do = ["play"]
//	rounds = 4
//	heaps = [[14, 24]]
//
// Each [Kind] of task says which keys it takes.
package learn
