// Package remote runs a Bubble Tea model for a client at the far end of a connection.
//
// It does the job of a tea.Program. That keeps three goroutines and two screens of cells
// for each player, and waits for a tick to draw. This keeps none, and sends each change at once.
//
// A frame reaches its client in three steps.
//
//  1. The display keeps only the newest frame. A slow client skips frames, and never makes Update wait.
//  2. The frame package compares that frame with the last one sent, and yields runs of cells.
//  3. The encoder writes each run as ANSI at an absolute place, in the client's colours. For a browser, the web package writes JSON instead.
//
// Terminals disagree about the width of some characters, so the cursor is placed again after each of those.
// A wrong guess then spoils only that character or, in a script with vowel signs, that word.
package remote
