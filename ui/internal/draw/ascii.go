package draw

import "unicode"

// substitutes give each character that the screens draw with one ASCII character,
// so every screen is written once and keeps its layout.
var substitutes = func() map[rune]rune {
	table := map[rune]rune{}
	for plain, fancy := range map[rune]string{
		'#': "█", '=': "▒━", ':': "░", '_': "▄", '|': "│▏▌", '"': "▀",
		'-': "─┄−○△", '.': "·…☆", '+': "✓", 'x': "×✗", '*': "★◆",
		'>': "▸→›", '<': "◂←‹", '^': "↑▲", 'v': "↓", 'o': "●",
	} {
		for _, r := range fancy {
			table[r] = plain
		}
	}
	return table
}()

// asASCII makes a question mark of each column that has no substitute, as in some names.
func asASCII(glyph rune) rune {
	if glyph >= 0 && glyph <= unicode.MaxASCII {
		return glyph
	}
	if substitute, ok := substitutes[glyph]; ok {
		return substitute
	}
	return '?'
}
