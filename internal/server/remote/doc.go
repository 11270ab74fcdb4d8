// Package remote runs a Bubble Tea program for a client at the far end of a connection.
//
// Each client has a tea.Program, without its renderer or its reader. The renderer would keep two
// screens of cells for each player, and the reader a table of keys. Frames take three steps instead.
//
//  1. The display keeps only the newest frame. A slow client skips frames, and never makes Update wait.
//  2. The frame package compares that frame with the last one sent, and yields runs of cells.
//  3. The encoder writes each run as ANSI at an absolute place, in the client's colours. For a browser, the web package writes JSON instead.
//
// Whatever else Bubble Tea writes for a command, such as text for the clipboard, joins the frames at the display.
//
// Terminals disagree about the width of some characters, so the cursor is placed again after each of those.
// A wrong guess then spoils only that character or, in a script with vowel signs, that word.
package remote
