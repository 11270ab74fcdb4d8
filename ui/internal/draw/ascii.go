package draw

import (
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

// substitutes give each character that the views draw with one ASCII character,
// so every view is written once and keeps its layout.
var substitutes = func() map[rune]byte {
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

// ToASCII converts a frame. A character with no substitute, such as one in a
// name, becomes question marks of the same width.
func ToASCII(s string) string {
	var plain strings.Builder
	for s != "" {
		if s[0] <= unicode.MaxASCII {
			plain.WriteByte(s[0])
			s = s[1:]
			continue
		}
		cluster, cells := ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
		if substitute, ok := substitutes[[]rune(cluster)[0]]; ok && cells == 1 {
			plain.WriteByte(substitute)
		} else {
			plain.WriteString(strings.Repeat("?", cells))
		}
		s = s[len(cluster):]
	}
	return plain.String()
}
