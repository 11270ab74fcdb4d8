package ui

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// standIns give each character that the views draw with one ASCII character,
// so every view is written once and keeps its layout.
var standIns = func() map[rune]byte {
	table := map[rune]byte{}
	for plain, fancy := range map[byte]string{
		'#': "█▇▆", '=': "▒▓▄▅━", ':': "░", '_': "▁▂▃", '|': "│▏", '"': "▀",
		'-': "─┄−○△", '.': "·…", '+': "╭╮╰╯✓", 'x': "×✗", '*': "★◆",
		'>': "▸→›", '<': "◂←‹", '^': "↑▲", 'v': "↓", 'o': "●",
	} {
		for _, r := range fancy {
			table[r] = plain
		}
	}
	return table
}()

// toASCII shows any other character, as in a name, as question marks of its width.
func toASCII(s string) string {
	var plain strings.Builder
	for s != "" {
		if s[0] <= unicode.MaxASCII {
			plain.WriteByte(s[0])
			s = s[1:]
			continue
		}
		cluster, cells := ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
		if standIn, ok := standIns[[]rune(cluster)[0]]; ok && cells == 1 {
			plain.WriteByte(standIn)
		} else {
			plain.WriteString(strings.Repeat("?", cells))
		}
		s = s[len(cluster):]
	}
	return plain.String()
}
