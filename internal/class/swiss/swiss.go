// Package swiss pairs the players of a Swiss tournament's round. It is pure.
package swiss

import "slices"

// Nobody is the bye of a round that has none.
const Nobody = -1

// Pair pairs players, who are numbered from 0 in the order of their standing, best first. Byes has how many each
// has had. Players meet those nearest to them, but never again while another pairing avoids it.
// Of an odd number, one of those with the fewest byes is left over.
func Pair(byes []int, haveMet func(a, b int) bool) (pairs [][2]int, bye int) {
	players := len(byes)
	if players == 0 {
		return nil, Nobody
	}
	// The bye is one more player, whom only those who are due one can meet.
	fewest := slices.Min(byes)
	m := newMatching(players+players%2, func(a, b int) bool {
		if max(a, b) == players {
			return byes[min(a, b)] == fewest
		}
		return !haveMet(a, b)
	})
	if players%2 == 1 {
		lowest := players - 1
		for byes[lowest] != fewest {
			lowest--
		}
		m.join(players, lowest)
	}
	m.joinNearest(m.allowed)
	m.enlarge()
	m.joinNearest(func(int, int) bool { return true })

	bye = Nobody
	for a, b := range m.partner[:players] {
		switch {
		case b == players:
			bye = a
		case a < b:
			pairs = append(pairs, [2]int{a, b})
		}
	}
	return pairs, bye
}
