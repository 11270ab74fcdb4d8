package draw

// Choice draws a value that two keys change, and returns the column after it.
func (a Area) Choice(x, y int, value string, previous, next rune) int {
	t := a.Theme
	end := a.Write(x, y, t.Accent.Of("◂ "), t.Bold.Of(value), t.Accent.Of(" ▸"))
	a.Part(x, y, end-x, 1).Clickable(KeyTarget(next))
	a.Part(x, y, 2, 1).Clickable(KeyTarget(previous))
	return end
}

// Button draws a label to click, with a column to spare at each end, and returns the column after it.
func (a Area) Button(x, y int, label string, chosen bool, target Target) int {
	t := a.Theme
	ink, left, right := t.Button, " ", " "
	if chosen {
		ink, left, right = t.ChosenButton, "[", "]"
	}
	end := a.Write(x, y, ink.Of(left), ink.Of(label), ink.Of(right))
	a.Part(x, y, end-x, 1).Clickable(target)
	return end
}

// Stars returns a row of stars, of which some are won.
func (t *Theme) Stars(won, all int) []Span {
	return []Span{t.Title.Times("★", won), t.Muted.Times("☆", all-won)}
}

// Notice is a headline and a sentence, such as who won and why.
type Notice struct {
	Headline, Detail string
	Tone             Tone
}

// Draw puts the notice in the middle of a panel, or as much of it as there is room for.
func (n Notice) Draw(a Area) {
	t := a.Theme
	a = a.Panel()
	headline := Wrap(n.Headline, a.W)
	detail := Wrap(n.Detail, a.W)
	if len(headline)+len(detail) > a.H {
		detail = nil
	}
	y := max(a.H-len(headline)-len(detail), 0) / 2
	for i, line := range headline {
		a.WriteCentred(y+i, t.Tone(n.Tone).Bold().Of(line))
	}
	for i, line := range detail {
		a.WriteCentred(y+len(headline)+i, t.Plain.Of(line))
	}
}

// CentredGroups centres some groups of paragraphs, and leaves out the last ones if it must.
func (a Area) CentredGroups(parts [][]Span) {
	var lines []Span
	for _, part := range parts {
		var more []Span
		if lines != nil {
			more = append(more, Span{})
		}
		for _, span := range part {
			for _, line := range Wrap(span.Text, a.W) {
				more = append(more, span.Ink.Of(line))
			}
		}
		if len(lines)+len(more) <= a.H {
			lines = append(lines, more...)
		}
	}
	a = a.Centred(Size{W: a.W, H: len(lines)})
	for y, line := range lines {
		a.Write(0, y, line)
	}
}
